"""An address leads where psql or a shell would go, or is refused with advice."""

import asyncio
import os
import shutil
import subprocess
import traceback
from pathlib import Path
from urllib.parse import quote

import pytest
from pydantic import ValidationError

from app.settings import Settings, SettingsError, load_settings
from app.store.database import Database, DatabaseError, opened
from harness.ports import LOOPBACK, free_port
from harness.postgres import Hosted
from harness.server import USTOLU, Server, environment, ustolu
from tests.support import compose

PASSWORD = "Tajne@Heslo/Mamy?Je#Moc;Dlouhe%41 &+$'"
PIECES = ("tajne", "heslo", "mamy", "dlouhe")
SAVED = Path(__file__).parents[1] / "saved/1/backup.gz"
WHO_AND_HOW = """SELECT concat_ws('|', current_user, current_database(), inet_server_addr(),
    current_setting('search_path'), version,
    replace(current_setting('application_name'), 'psql', ''))
    FROM pg_stat_ssl WHERE pid = pg_backend_pid()"""


@pytest.fixture(autouse=True)
def home(monkeypatch, tmp_path) -> Path:
    """With none of the developer's own settings."""
    for name in [name for name in os.environ if name.startswith(("PG", "USTOLU_"))]:
        monkeypatch.delenv(name)
    home = tmp_path / "home"
    home.mkdir()
    monkeypatch.setenv("HOME", str(home))
    return home


@pytest.fixture(scope="module")
def hosted(postgres_programs):
    with Hosted(postgres_programs) as hosted:
        hosted.run(f"CREATE ROLE mama LOGIN PASSWORD $p${PASSWORD}$p$")
        hosted.run("CREATE DATABASE hry OWNER mama")
        yield hosted


@pytest.fixture
def filled(hosted, monkeypatch, home):
    """An address with its blanks filled in, and the files in place that it may name."""
    shutil.copy(hosted.certificate, home / "root.crt")
    (home / ".pg_service.conf").write_text(
        f"[hry]\nhost={LOOPBACK}\nport={hosted.port}\nuser=mama\ndbname=hry\npassfile=passwords\n"
    )
    (home / "passwords").write_text(f"*:*:other:mama:wrong\n*:*:*:mama:{PASSWORD}\n")
    (home / "passwords").chmod(0o600)
    monkeypatch.chdir(home)
    blanks = {
        "mama": f"mama:{quote(PASSWORD, safe='')}",
        "at": f"{LOOPBACK}:{hosted.port}",
        "port": hosted.port,
        "dead": f"{LOOPBACK}:{free_port()}",
        "socket": quote(hosted.sockets, safe=""),
        "password": quote(PASSWORD, safe=""),
    }
    return lambda address: address.format(**blanks)


def reached(address: str) -> str:
    async def ask() -> str:
        async with opened(address) as database, database.connect() as connection:
            pooled = (await connection.exec_driver_sql(WHO_AND_HOW)).scalar_one()
            assert await database.fetch_directly(WHO_AND_HOW) == pooled
            return pooled

    return asyncio.run(ask())


def refusal(monkeypatch, address: str) -> str:
    monkeypatch.setenv("USTOLU_DATABASE_URL", address)
    with pytest.raises(SettingsError) as refused:
        load_settings()
    return str(refused.value)


def assert_secret(text: str) -> None:
    assert not [piece for piece in PIECES if piece in text.lower()], text


@pytest.mark.parametrize(
    "address",
    [
        "postgres://{mama}@{at}/hry?sslmode=require",
        "postgresql://{mama}@{at}/hry?sslmode=disable",
        "postgresql://{mama}@{at}/hry?application_name=b%40c&options=-c%20search_path%3Dstul",
        "postgresql://{mama}@{at}/hry?client_encoding=UTF8",
        "postgresql://{mama}@{at}/hry?sslmode=require&ssl_max_protocol_version=TLSv1.2",
        "postgresql://{mama}@localhost:{port}/hry?sslmode=verify-full&sslrootcert=root.crt",
        "postgresql://{mama}@{dead},{at}/hry?target_session_attrs=read-write",
        "postgresql://{at}/hry?user=mama&password={password}",
        "postgresql://mama@{at}/hry?passfile=passwords",
        "postgresql://ustolu@{socket}:{port}/hry",
        "postgresql:///hry?host={socket}&port={port}&user=ustolu",
        "postgresql://?service=hry",
    ],
)
def test_it_leads_where_psql_goes(filled, postgres_programs, address):
    command = [postgres_programs / "psql", "-XAtwc", WHO_AND_HOW, filled(address)]
    psql = subprocess.run(command, capture_output=True, text=True, check=True)
    assert reached(filled(address)) == psql.stdout.strip()


def test_a_servers_setting_may_stand_by_itself(filled):
    address = filled("postgresql://{mama}@{at}/hry?jit=off&search_path=stul&TimeZone=UTC")
    assert "|stul|" in reached(address)
    with pytest.raises(DatabaseError, match="work_men"):
        reached(f"{address}&work_men=8MB")


def test_the_systems_certificates_are_trusted_and_no_others(filled, monkeypatch, home):
    by_name = filled("postgresql://{mama}@localhost:{port}/hry?sslrootcert=system")
    with pytest.raises(DatabaseError, match="certificate verify failed"):
        reached(by_name)
    monkeypatch.setenv("SSL_CERT_FILE", str(home / "root.crt"))
    assert "TLS" in reached(by_name)
    with pytest.raises(DatabaseError, match="mismatch"):
        reached(by_name.replace("localhost", LOOPBACK))
    assert "TLS" in reached(by_name.replace("system", "root.crt&sslmode=verify-full"))


@pytest.mark.parametrize("password", ["", ":Tajne%40Heslo"])
def test_a_wrong_password_is_called_that_and_not_shown(filled, password):
    with pytest.raises(DatabaseError, match="password") as failed:
        reached(filled(f"postgresql://mama{password}@{{at}}/hry"))
    assert_secret(str(failed.value))


def test_compose_passes_any_password_on(hosted, tmp_path, stack):
    env = compose.environment(
        {"POSTGRES_PASSWORD": PASSWORD, "USTOLU_BACKUP_FOLDER": str(tmp_path)}
    )
    address = env.pop("USTOLU_DATABASE_URL")
    assert address.endswith("ustolu@database/ustolu")
    address = address.replace("ustolu@database/ustolu", f"mama@{LOOPBACK}:{hosted.port}/hry")
    assert_secret(stack.enter_context(Server(address, tmp_path, **env)).log)


def test_compose_passes_every_setting_on():
    given = {f"USTOLU_{name.upper()}": f"my {name}" for name in Settings.model_fields}
    assert given.items() <= compose.environment(given).items()


def test_with_nothing_set_compose_changes_no_default(monkeypatch):
    its_volumes = {"database_url", "backup_folder"}
    defaults = load_settings().model_dump(exclude=its_volumes)
    for name, value in compose.environment({}).items():
        monkeypatch.setenv(name, value)
    assert load_settings().model_dump(exclude=its_volumes) == defaults
    assert os.environ["USTOLU_IN_CONTAINER"] == "true"


def test_a_database_is_named_without_its_password():
    database = Database("postgresql://mama:Tajne@[::1]:6543,db/hry?sslpassword=Heslo")
    assert str(database) == "postgresql://mama@[::1]:6543,db/hry"


@pytest.mark.parametrize(
    "address",
    [
        "postgresql://mama:Tajne@Heslo@db/hry",
        "postgresql://mama:Tajne/Heslo?Mamy#@db/hry",
        "postgresql://mama:12/Tajne@db/hry",
        "postgresql://mama:12?Tajne@db/hry",
        "postgresql://mama:[Tajne]@db/hry",
        "postgresql://mama:Tajne@Heslo/Mamy@db/hry",
        "postgresql://mama:Tajne@Heslo?Mamy=Dlouhe@db/hry",
        "postgresql://mama:Tajne/hry",
        "postgresql://db/hry?password=Tajne&Heslo=Mamy",
        "postgresql://db/hry?password=Tajne&Heslo",
        "postgresql://db/hry?password=Tajne&sslmode=Heslo",
        "postgresql://mama:Tajne\nHeslo@db/hry",
        "host=db password=Tajne Heslo",
        "host=db password='Tajne",
        "mysql://mama:Tajne@db/hry",
        "sqlite://mama:Tajne@db/hry",
        "mama:Tajne@db",
    ],
)
def test_an_unclear_address_gets_advice_without_its_password(monkeypatch, address):
    assert_secret(refusal(monkeypatch, address))
    with pytest.raises(ValidationError) as invalid:
        Settings()
    assert_secret("".join(traceback.format_exception(invalid.value)))


@pytest.mark.parametrize("command", ["serve", "houses", "backup", "restore"])
def test_no_command_prints_the_password(command, tmp_path):
    address = f"postgresql://mama:Tajne%40Heslo@{LOOPBACK}:{free_port()}/hry?sslpassword=Mamy"
    more = {"serve": [f"--host={LOOPBACK}", "--port=0"], "houses": []}
    done = ustolu(command, *more.get(command, [tmp_path / "b.gz"]), USTOLU_DATABASE_URL=address)
    assert f"mama@{LOOPBACK}" in done.stderr
    assert_secret(done.stdout + done.stderr + repr(Settings(database_url=address)))


@pytest.mark.parametrize("address", ["https://mama:Tajne@example.org", "https://mama:Tajne/hry"])
def test_a_public_address_holds_no_password(monkeypatch, address):
    monkeypatch.setenv("USTOLU_PUBLIC_URL", address)
    assert_secret(refusal(monkeypatch, "sqlite:///unused"))


@pytest.mark.parametrize(
    "query",
    [
        "channel_binding=require",
        "gssencmode=require",
        "require_auth=scram-sha-256",
        "hostaddr=127.0.0.1",
        "sslrootcert=missing.crt&sslmode=verify-ca",
        "sslrootcert=~/root.crt",
    ],
)
def test_what_cannot_be_done_is_refused_by_name(monkeypatch, query):
    assert query.partition("=")[0] in refusal(monkeypatch, f"postgresql://mama@db/hry?{query}")


@pytest.mark.parametrize(
    "query", ["sslmode=requir", "sslmod=require", "sslcrldir=/etc", "connect_timeout=10"]
)
def test_a_parameter_that_is_not_understood_is_named_at_the_start(filled, query):
    with pytest.raises(DatabaseError, match=query.partition("=")[0]) as failed:
        reached(filled(f"postgresql://{{mama}}@{{at}}/hry?{query}"))
    assert_secret(str(failed.value))


@pytest.mark.parametrize("variable", ["PGCHANNELBINDING", "PGHOSTADDR", "PGSERVICE", "PGOPTIONS"])
def test_a_variable_that_would_be_ignored_is_refused_by_name(monkeypatch, variable):
    monkeypatch.setenv(variable, "require")
    assert variable in refusal(monkeypatch, "postgresql://mama@db/hry")


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("~/hry/u.sqlite", "home/hry/u.sqlite"),
        ("$HOME/u.sqlite", "home/u.sqlite"),
        ("${HOME}/u.sqlite", "home/u.sqlite"),
        ("hry/../u.sqlite", "u.sqlite"),
        ("naše hry #1.sqlite", "naše hry #1.sqlite"),
    ],
)
def test_a_file_is_where_a_shell_would_look(monkeypatch, tmp_path, written, meant):
    monkeypatch.chdir(tmp_path)

    async def touch() -> None:
        async with opened(f"sqlite:///{written}"):
            pass

    asyncio.run(touch())
    assert list(tmp_path.rglob("*.sqlite")) == [tmp_path / meant]


@pytest.mark.parametrize(
    ("address", "advice"),
    [
        ("sqlite://hry/u.sqlite", "sqlite:///PATH"),
        ("sqlite:///~", "is a folder"),
        ("sqlite:///~nobody-at-all/u.sqlite", "~nobody-at-all"),
        ("sqlite:///$NOT_SET/u.sqlite", "$NOT_SET"),
        ("sqlite:///what?.sqlite", "%3F"),
        ("sqlite:///u.sqlite?timeout=10", "no options"),
    ],
)
def test_a_path_that_leads_nowhere_is_refused(monkeypatch, address, advice):
    assert advice in refusal(monkeypatch, address)


def test_games_in_a_folder_called_tilde_are_not_left_behind(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "~").mkdir()
    (tmp_path / "~/u.sqlite").touch()
    assert f"your games are in {tmp_path}/~/u.sqlite" in refusal(
        monkeypatch, "sqlite:///~/u.sqlite"
    )


def test_the_default_file_may_be_in_any_home(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "who?%41"))
    file = load_settings().sqlite_file
    assert file == tmp_path / "who?%41/ustolu/ustolu.sqlite"


@pytest.mark.thorough
def test_a_backup_is_where_a_shell_would_put_it(home, tmp_path):
    def run(*arguments: object, piped: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        env = environment(USTOLU_DATABASE_URL="sqlite:///u.sqlite")
        command = [*USTOLU, *arguments]
        return subprocess.run(command, input=piped, env=env, cwd=tmp_path, capture_output=True)

    def said(*arguments: object) -> str:
        env = {"USTOLU_DATABASE_URL": f"sqlite:///{tmp_path}/u.sqlite"}
        done = ustolu(*arguments, **env)
        return done.stdout + done.stderr

    assert f"{tmp_path}/u.sqlite does not exist" in said("backup", home / "b.gz")
    assert b"Restored" in run("restore", "-", piped=SAVED.read_bytes()).stdout
    (home / "piped.gz").write_bytes(run("backup", "-").stdout)
    assert "Restored" in said("restore", "~/piped.gz", "--overwrite")
    (home / "link.gz").symlink_to("linked.gz")
    assert "Backed up" in said("backup", "$HOME/link.gz")
    assert (home / "linked.gz").stat().st_size
    assert "a folder" in said("backup", "~", "--overwrite")
    assert "the database itself" in said("backup", tmp_path / "u.sqlite", "--overwrite")
