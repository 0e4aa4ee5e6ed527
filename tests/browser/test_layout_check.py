"""The check that other tests rely on finds each kind of fault."""

from tests.support.layout import faults

PAGE = """<!doctype html><meta name=viewport content="width=device-width"><style>
  body { margin: 0 } button, #cell, i { position: absolute; width: 50px; height: 50px }
  #cell { top: 100px } i { display: none; background: red } .seat { margin-left: 99px; width: 99px }
  svg { position: absolute; top: 300px; width: 50px; pointer-events: none }
  %s</style><main><button></button></main><div id=cell></div><i></i><p class=seat>Maxmilián</p>
<svg><circle cx=25 cy=25 r=25 /></svg>"""
SPOILT = {
    "the page scrolls": "body { height: 2000px }",
    "off the screen": "button { left: -9px }",
    "clipped": "main { position: relative; height: 40px; overflow: hidden }",
    "50 x 40 px": "button { height: 40px }",
    "a tap lands on": "i { display: block; top: 0; background: none }",
    "covered by <i>: <button": "i { display: block; top: 0; pointer-events: none }",
    "covered by <i>: <div": "i { display: block; top: 130px; pointer-events: none }",
    "covered by <circle": "svg { top: 110px }",
    "not in sight": "#cell { display: none }",
    "spills": ".seat { width: 20px }",
}


def test_each_fault_is_found_and_a_sound_page_has_none(phone):
    page = phone(path=None).page
    page.set_content(PAGE % "")
    assert faults(page, ["#cell"]) == []
    for fault, style in SPOILT.items():
        page.set_content(PAGE % style)
        assert fault in " ".join(faults(page, ["#cell"]))
