"""The owner's page: phones that get through, the houses, backups and switching off."""

import gzip
import re
from pathlib import Path

import pytest

from app.store.house_search import ON_A_PAGE
from app.web.guards.visitors import Visitor
from app.web.owner import phone_check
from harness.server import ustolu
from harness.waiting import PATIENCE, until

BEHIND_A_PROXY = {"USTOLU_TRUSTED_PROXIES": "127.0.0.1"}
AT_HOME = {"host": "ustolu.test"}
FROM_A_PHONE = AT_HOME | {"x-forwarded-for": "192.0.2.7"}


def doorbell_of(owner) -> str:
    part = owner.http.get(f"{owner.server.owners_page}/phones", headers=AT_HOME).text
    return re.search(r'data-phone="(\w+)"', part)[1]


def listed(owner, **query) -> list[str]:
    page = owner.http.get(owner.server.owners_page, params=query).text
    return [f"/r/{token}" for token in re.findall(r'name="token" value="(\w+)"', page)]


def backup_of(owner) -> bytes:
    return owner.http.get(f"{owner.server.owners_page}/backup").content


def bring_back(owner, backup: bytes):
    rescue = f"{owner.server.owners_page}/rescue"
    return owner.http.post(rescue, files={"file": ("backup.gz", backup)}, follow_redirects=True)


def test_every_door_of_the_desk_needs_the_key(server, device):
    wrong, stranger = "/owner/" + "0" * 32, device()
    for page in ("phones", "houses", "backup"):
        assert stranger.http.get(f"{wrong}/{page}").status_code == 404
    for form in ("stop", "rescue", "rescue/daily"):
        assert stranger.http.post(f"{wrong}/{form}").status_code == 404
    foreign = {"origin": "http://elsewhere.test"}
    assert stranger.http.post(f"{server.owners_page}/stop", headers=foreign).status_code == 403
    assert stranger.http.get(f"{server.owners_page}/stop").status_code == 405


@pytest.mark.both_databases
def test_a_phone_rings_the_bell_on_any_server_until_the_next_start(database, start_server, device):
    server = start_server(**BEHIND_A_PROXY)
    other = server if database == "sqlite" else start_server(**BEHIND_A_PROXY)
    owner, phone = device(server), device(other)
    owner.open_room()
    assert doorbell_of(owner) == "waiting"
    phone.http.get("/", headers=FROM_A_PHONE)
    assert doorbell_of(owner) == "waiting", "a program that keeps no cookie is no phone"
    phone.http.get("/privacy", headers=FROM_A_PHONE)
    assert doorbell_of(owner) == "through"
    server.kill()
    server.start()
    assert doorbell_of(owner) == "waiting"


@pytest.mark.parametrize(
    ("address", "host", "counts"),
    [
        ("192.0.2.7", "192.0.2.1:8000", True),
        ("::ffff:192.0.2.7", "laptop.local", True),
        ("192.0.2.1", "192.0.2.1:8000", False),
        ("::ffff:192.0.2.1", "192.0.2.1:8000", False),
        ("::1", "laptop.local", False),
        ("172.17.0.1", "localhost:8000", False),
        ("172.17.0.1", "[::1]:8000", False),
    ],
)
def test_this_computers_own_browser_is_no_phone(monkeypatch, address, host, counts):
    monkeypatch.setattr(phone_check, "home_addresses", lambda: ["192.0.2.1"])
    visitor = Visitor("device", True, "cs", f"http://{host}", address, tv=False, seed=b"")
    assert phone_check._is_a_phone(visitor) == counts
    assert not phone_check._is_a_phone(visitor._replace(far=True)), "it says nothing of the Wi-Fi"


@pytest.mark.both_databases
def test_houses_come_a_page_at_a_time_and_are_found_by_name(start_server, device):
    owner = device(start_server())
    oldest = owner.open_house("U Nováků", "Žofka").link
    links = [owner.open_house(f"Dům {number}", "Pepa").link for number in range(ON_A_PAGE)]
    owner.open_room("Žofka")
    assert listed(owner) == listed(owner, page="-1") == listed(owner, page="ž") == links[::-1]
    assert listed(owner, page="2") == listed(owner, page="9" * 50) == [oldest]
    assert listed(owner, q="novaku") == listed(owner, q=" ŽOF nov ") == [oldest]
    assert listed(owner, q="pepa") == links[::-1]
    assert listed(owner, q="%") == listed(owner, q="\0") == listed(owner, q="name") == []
    page = owner.http.get(owner.server.owners_page, params={"q": "u"}).text
    assert 'rel="next"' in page
    assert "?q=u&amp;page=2" in page
    assert "<b>x" not in owner.http.get(owner.server.owners_page, params={"q": '"><b>x'}).text


@pytest.mark.both_databases
def test_the_download_is_a_backup_that_the_command_restores(server, house, new_database, tmp_path):
    owner, _guest = house(games=2)
    answer = owner.http.get(f"{server.owners_page}/backup")
    assert re.fullmatch(
        r"attachment; filename=ustolu-[\d-]+\.backup\.gz", answer.headers["content-disposition"]
    )
    (file := tmp_path / "backup.gz").write_bytes(answer.content)
    elsewhere = {"USTOLU_DATABASE_URL": new_database("sqlite")}
    assert ustolu("restore", str(file), **elsewhere).returncode == 0
    assert owner.link in ustolu("houses", **elsewhere).stdout


@pytest.mark.both_databases
def test_a_backup_brings_a_house_to_a_new_computer(start_server, house, device):
    old = start_server()
    (red, _blue), (gone, _other) = house(games=2, server=old), house(server=old)
    red.do("start")
    gone.do("delete")
    before, chronicle, backup = red.look(), red.get("export").content, backup_of(red)
    owner = device()
    own = owner.open_house("Na chatě", "Děda").link

    assert 'data-brought="1"' in bring_back(owner, backup).text
    moved = device()
    moved.http.cookies = red.http.cookies
    assert moved.visit(red.link).look().version == before.version
    assert moved.get("export").content == chronicle
    assert moved.post("house", house="Zase doma").status_code == 303, "it is still the host"
    assert owner.http.get(gone.link).status_code == 404

    assert 'data-brought="0"' in bring_back(owner, backup).text
    assert listed(owner, q="zase doma") == [red.link]
    assert own in listed(owner)


@pytest.mark.parametrize("games", [0, 1])
@pytest.mark.thorough
def test_a_backup_does_not_revive_a_link_that_was_replaced(start_server, house, games):
    red, _blue = house(games=games, server=start_server())
    backup = backup_of(red)
    new_link = red.post("relink").headers["location"]
    assert 'data-brought="0"' in bring_back(red, backup).text
    assert listed(red) == [new_link]


@pytest.mark.thorough
def test_houses_that_a_restore_took_away_come_back_beside_newer_ones(
    start_server, house, device, tmp_path
):
    server = start_server()
    owner = device(server)
    (earlier := tmp_path / "earlier.gz").write_bytes(backup_of(owner))
    lost = [house(games=games, server=server)[0].link for games in (0, 1)]
    later = backup_of(owner)
    server.kill()
    ustolu("restore", str(earlier), "--overwrite", USTOLU_DATABASE_URL=server.database_url)
    server.start()
    owner.open_house("Na chatě", "Děda")
    owner.open_house("U babičky", "Děda").post("relink")
    assert 'data-brought="2"' in bring_back(owner, later).text
    assert set(lost) < set(listed(owner))


def test_a_file_that_is_no_whole_backup_changes_nothing(server, house):
    red, _blue = house()
    whole, before = backup_of(red), listed(red)
    altered = gzip.decompress(whole).replace(b'"house":true', b'"house":false')
    endless = gzip.compress(bytes(20_000_000), 1)
    for file in (b"", b"\xff\x00", whole[:-40], altered, endless, red.get("export").content):
        answer = bring_back(red, file)
        assert (answer.status_code, "Nic se nezměnilo" in answer.text) == (422, True)
    for name in ("", "../ustolu.sqlite"):
        answer = red.http.post(f"{server.owners_page}/rescue/daily", data={"name": name})
        assert answer.status_code == 422
    assert listed(red) == before


@pytest.mark.faults
def test_a_daily_backup_outlives_its_database_and_comes_back(start_server, house):
    server = start_server()
    red, _blue = house(games=1, server=server)
    assert "posledních 7" in red.http.get("/privacy").text
    server.kill()
    server.start()
    until(lambda: "data-last-backup" in red.http.get(server.owners_page).text, "it is made")
    page = red.http.get(server.owners_page).text
    folder = Path(re.search("<code>(.*?)</code>", page)[1])
    (backup,) = folder.glob("*.backup.gz")
    assert re.search('data-last-backup="(.+?)"', page)[1] in backup.name
    before = red.get("export").content
    server.kill()
    for lost in folder.parent.glob("ustolu.sqlite*"):
        lost.unlink()

    red.http.base_url = (server := start_server()).url
    assert red.http.get(red.link).status_code == 404
    red.http.post(f"{server.owners_page}/rescue/daily", data={"name": backup.name})
    assert red.get("export").content == before


def test_with_no_daily_backups_no_page_promises_them(start_server, device):
    owner = device(start_server(USTOLU_DAILY_BACKUPS="false"))
    for page in ("/privacy", owner.server.owners_page):
        assert "každý den" not in owner.http.get(page).text.lower()


@pytest.mark.parametrize(("database", "workers"), [("sqlite", 1), ("postgresql", 2)])
def test_switching_off_ends_every_process_cleanly(start_server, lobby, workers):
    server = start_server(workers=workers)
    host, _guest = lobby("Máma", "Pepa", server=server)
    host.connect()
    children = server.workers()
    assert "data-stopped" in host.http.post(f"{server.owners_page}/stop").text
    assert server.process.wait(PATIENCE) == 0
    assert [child for child in children if child.is_running()] == []
    assert "Traceback" not in server.log
