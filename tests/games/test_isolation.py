"""A game keeps to its own words, and one that lacks something is named at start-up."""

import dataclasses
import shutil

import pytest

from app import folders
from app.commands import serve
from app.commands.errors import CommandError
from app.games import registry
from app.games.raz_dva import GAME
from app.settings import Settings
from app.web.application import create_app
from app.web.rendering import assets, game_files
from app.web.rendering.languages import translations
from app.web.rendering.templating import environment
from scripts.catalogues import header

SETTINGS = Settings(database_url="sqlite:///unused")


@pytest.fixture
def copied(monkeypatch, tmp_path):
    """Templates and catalogues that a test may spoil. Nothing compiled from them is kept."""
    for name in ("TEMPLATES", "LOCALES"):
        copy = shutil.copytree(getattr(folders, name), tmp_path / name.lower())
        monkeypatch.setattr(folders, name, copy)
    monkeypatch.setattr("app.web.rendering.templating._compiled_before", lambda: None)
    assets.release()
    return tmp_path


def refusal():
    with pytest.raises(game_files.BrokenGameError) as refused:
        game_files.check()
    return str(refused.value)


def test_a_frog_is_what_each_game_calls_it(copied):
    for name, czech in (("app", "Žába"), ("ponozkozrouti", "Skokan"), ("raz_dva", "Rosnička")):
        (copied / f"locales/cs/{name}.po").write_text(
            header("cs")
            + f'msgid "Frog"\nmsgstr "{czech}"\n\nmsgid "{name}"\nmsgstr "jen {name}"\n\n'
            f'msgid "frog"\nmsgid_plural "frogs"\n'
            + "".join(f'msgstr[{form}] "{czech} {form}"\n' for form in range(3)),
            encoding="utf-8",
        )
    said = '{{ _("Frog") }}, {{ ngettext("frog", "frogs", 5) }}, {{ _("app") }}'
    for name, text in {
        "room/frog.html": said,
        "raz_dva/frog.html": said + ', {{ _("ponozkozrouti") }}',
        "ponozkozrouti/frog.html": said + '; {% include "room/frog.html" %}',
    }.items():
        (copied / "templates" / name).write_text(text, encoding="utf-8")
    env = environment("cs", translations("cs"), "")
    race, hunt = (env.get_template(f"{name}/frog.html") for name in ("raz_dva", "ponozkozrouti"))
    assert race.render() == "Rosnička, Rosnička 2, jen app, ponozkozrouti"
    assert hunt.render() == "Skokan, Skokan 2, jen app; Žába, Žába 2, jen app"


def test_czech_stands_in_for_what_a_slovak_catalogue_lacks(copied):
    frogs = 'msgid "frog"\nmsgid_plural "frogs"\n' + "".join(
        f'msgstr[{form}] "%(word)s"\n' for form in range(3)
    )
    for language, word in (("cs", "žáby"), ("sk", "")):
        text = header(language) + frogs % {"word": word}
        (copied / f"locales/{language}/raz_dva.po").write_text(text, encoding="utf-8")
    slovak = translations("sk", "raz_dva")
    assert (slovak.ngettext("frog", "frogs", 2), slovak.gettext("Home")) == ("žáby", "Domov")


@pytest.mark.parametrize("name", ["words", "play", "stage", "hints", "parents", "rules"])
def test_a_missing_template_is_named(copied, name):
    (copied / f"templates/raz_dva/{name}.html").unlink()
    assert refusal() == f"The game raz-dva lacks templates/raz_dva/{name}.html."


@pytest.mark.parametrize(
    ("name", "old", "new", "why"),
    [
        ("words", "macro tell(", "macro say(", "does not define tell"),
        ("words", "macro option_value(", "macro value(", "does not define option_value"),
        ("play", "macro ground(", "macro soil(", "does not define ground"),
        ("words", "{% endmacro %}", "", "endmacro"),
        ("words", '_("Raz dva")', "nothing.at.all", "'nothing' is undefined"),
    ],
)
def test_a_faulty_template_is_named_in_one_line(copied, name, old, new, why):
    path = copied / f"templates/raz_dva/{name}.html"
    path.write_text(path.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")
    (line,) = refusal().splitlines()
    assert line.startswith(f"The game raz-dva has a fault in templates/raz_dva/{name}.html: ")
    assert why in line


@pytest.mark.parametrize("name", ["cover.svg", "figures.svg", "art.svg", "game.js"])
def test_a_missing_static_file_is_named(monkeypatch, name):
    assets.release()
    monkeypatch.delitem(assets.files(), f"raz_dva/{name}")
    assert refusal() == f"The game raz-dva lacks static/raz_dva/{name}."


def test_two_games_cannot_share_an_id(monkeypatch):
    monkeypatch.setattr(registry, "_ALL", (GAME, dataclasses.replace(GAME, folder="other")))
    assert refusal() == "Two games have the id raz-dva."


def test_two_games_cannot_share_a_folder(monkeypatch):
    monkeypatch.setitem(registry.GAMES, "other", dataclasses.replace(GAME, id="other"))
    assert refusal() == "Two games have the folder raz_dva."


def test_neither_the_command_nor_the_application_starts_with_a_broken_game(monkeypatch):
    monkeypatch.setitem(registry.GAMES, "bare", dataclasses.replace(GAME, id="bare", folder="bare"))
    monkeypatch.setattr("app.server.signals.stop_as_on_ctrl_c", lambda: None)
    monkeypatch.setattr(serve, "_listen", lambda *_: pytest.fail("it went on to listen"))
    with pytest.raises(CommandError, match="bare lacks static/bare/cover"):
        serve.run(SETTINGS, "127.0.0.1", 0, 1)
    with pytest.raises(game_files.BrokenGameError):
        create_app(SETTINGS)
