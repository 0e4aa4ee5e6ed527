"""Styles and modules that travel in one file."""

import re
import subprocess

import pytest

from app.web.rendering import assets, joining, modules
from app.web.rendering.modules import NotPlainError

SEALED = "ponozkozrouti/sealed/washer/washer"


@pytest.fixture
def database() -> str:
    return "sqlite"


@pytest.fixture
def files(monkeypatch):
    """Stands in for the static files."""

    def forget():
        for kept in joining.plain_modules, joining.scripts:
            kept.cache_clear()

    def lay(**sources: str) -> None:
        laid = {f"js/{name}.js": source.encode() for name, source in sources.items()}
        monkeypatch.setattr(assets, "files", lambda: laid)
        forget()

    yield lay
    forget()


def test_every_module_of_ours_can_be_joined():
    assert {"js/room.js", "raz_dva/game.js", f"{SEALED}.js"} <= joining.plain_modules().keys()


def test_joined_modules_run_once_and_in_order_with_their_names_apart(files, npm):
    files(
        a='const own = "a"; console.log(own); // Said once.\nexport const one = 1, url = "//x";',
        b='import { one as first } from "./a.js"; const own = "b"; console.log(own);\n'
        'export function two() { return first + 1 }\nexport { url as where } from "./a.js";',
        c='import "./a.js"; import { two, where } from "./b.js"; console.log(two(), where);',
    )
    page, game = joining.scripts(("js/b.js",)), joining.scripts(("js/c.js",), ("js/b.js",))
    assert (page.paths, game.paths) == ({"js/a.js", "js/b.js"}, {"js/c.js"})
    script = "".join(
        f'await import("data:text/javascript," + encodeURIComponent({text!r}));'
        for text in (
            page.body.decode(),
            game.body.decode(),
            joining.scripts(("js/a.js",)).body.decode(),
        )
    )
    ran = subprocess.run(
        ["node", "--input-type=module"], input=script, capture_output=True, text=True
    )
    assert (ran.stdout, ran.stderr) == ("a\nb\n2 //x\n", "")


@pytest.mark.parametrize(
    "source",
    [
        "export let count = 0;",
        "export default 1;",
        'import * as all from "./a.js";',
        'import { x } from "elsewhere";',
        'const later = () => import("./a.js");',
        "console.log(import.meta.url);",
        "await 1;",
        "const broken = ;",
    ],
)
def test_what_only_a_browser_can_do_leaves_all_modules_to_it(files, source):
    with pytest.raises(NotPlainError):
        modules.rewritten("js/b.js", source.encode())
    files(a="export const one = 1;", b=source)
    assert joining.scripts(("js/a.js",)).body.startswith(b'import "./js/a.js";')


def test_a_joined_sheet_holds_its_imports_and_finds_its_pictures():
    sheets = [path for path in assets.files() if path.endswith(".css")]
    text = joining.styles(tuple(sheets)).body.decode()
    pictures = set(re.findall(r"""url\("(?!#|data:)([^"#]+)""", text))
    assert "@import" not in text
    assert "ponozkozrouti/rugs.svg" in pictures
    assert pictures <= assets.files().keys()


@pytest.mark.parametrize(
    "asked",
    [
        "joined.js",
        "joined.js?files=js/missing.js",
        "joined.js?files=css/base.css",
        "joined.js?files=vendor/htmx.min.js",
        "joined.css?files=../pyproject.toml",
        f"joined.js?files=js/page.js,{SEALED}.js",
        f"joined.js?files=js/page.js&after={SEALED}.js",
        f"joined.css?files={SEALED}.css",
    ],
)
def test_nothing_missing_or_sealed_is_joined(device, asked):
    assert device().http.get(f"/static/any/{asked}").status_code == 404


@pytest.mark.parametrize(("games", "status"), [(12, 404), (15, 200)])
def test_a_house_gets_a_sealed_part_once_its_door_is_open(house, games, status):
    host, _guest = house(games=games, seasons=2)
    assert host.get(f"static/any/joined.js?files={SEALED}.js").status_code == status


def test_no_change_makes_a_browser_restyle_every_picture():
    """After any change under a `:has()`, Chromium restyles all that any such rule ends in."""
    for path, text in assets.files().items():
        if path.endswith(".css"):
            assert not re.search(rb":has\([^{}\n]*\)[^(){}\n]*[ >]use\s*[,{]", text), path
