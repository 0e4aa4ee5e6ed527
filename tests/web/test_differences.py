"""A socket sends little for a move, and a message's size tells no secret."""

import base64
import random
import zlib
from unittest.mock import patch

import pytest
from websockets.frames import TEXT, Frame
from websockets.streams import StreamReader

from app.games.ponozkozrouti.floor import TILED
from app.server.socket_compression import PADDED_TO, OfferOfDifferences
from harness import hunt, race


def agreed(*asked):
    return OfferOfDifferences().process_request_params(asked, ())[1]


def sent(extension, text, *, secret=False):
    """The frame, as websockets reads it off the wire."""
    wire = StreamReader()
    wire.feed_data(extension.framed(text, secret=secret))
    with patch.object(Frame, "check"), pytest.raises(StopIteration) as parsed:
        next(Frame.parse(wire.read_exact, mask=False))
    frame = parsed.value.value
    assert (frame.opcode, frame.fin, frame.rsv1, wire.buffer) == (TEXT, True, True, b"")
    return frame


@pytest.mark.parametrize(
    "asked", [(), (("server_max_window_bits", "9"),), (("server_no_context_takeover", None),)]
)
def test_a_page_reads_every_message_whatever_it_has_asked_for(asked):
    luck, extension, bits = (
        random.Random(1),
        agreed(*asked),
        int(dict(asked).get("server_max_window_bits", 15)),
    )
    page, words = zlib.decompressobj(-bits), [f"<i>ž{luck.random()}</i>" for _ in range(300)]
    for _message in range(200):
        text = "".join(luck.choices(words, k=luck.choice([1, 10, 200, 3000])))
        frame = sent(extension, text, secret=luck.random() < 0.3)
        if "server_no_context_takeover" in dict(asked):
            page = zlib.decompressobj(-bits)
        read = page.decompress(frame.data + b"\0\0\xff\xff")
        assert read.decode().rstrip(" ") == text


def test_a_frame_of_any_length_is_whole():
    luck, lengths = random.Random(1), set()
    for size in (*range(90, 130), 70_000):
        text = base64.b85encode(luck.randbytes(size)).decode()
        frame = sent(agreed(), text)
        assert zlib.decompressobj(-15).decompress(frame.data + b"\0\0\xff\xff").decode() == text
        lengths.add(len(frame.data))
    assert min(lengths) < 126 < 2**16 < max(lengths)


def test_a_name_that_guesses_a_secret_shortens_nothing():
    def sizes(secret):
        extension, position = agreed(), f"<b>red:trunk red:trunk</b>{TILED}"
        texts = [(position, False), (position + secret, True), (position + "red:trunk", False)]
        return [len(sent(extension, text, secret=holds).data) for text, holds in texts]

    assert sizes("red:trunk") == sizes("yellow:wardrobe")
    assert sizes("red:trunk")[1] == PADDED_TO


def on_the_wire(socket):
    """The sizes of the frames that come from now on."""
    (extension,), sizes = socket.connection.protocol.extensions, []
    decode = extension.decode
    extension.decode = lambda frame, **limits: (
        sizes.append(len(frame.data)) or decode(frame, **limits)
    )
    return sizes


def test_a_move_takes_a_fraction_of_the_whole_position_that_it_brings(table):
    sockets = [device.connect() for device in table(race.race(red=3, blue=5))]
    version, sizes = sockets[0].screen.version, on_the_wire(sockets[1])
    for move in range(1, 13):
        mover = next(socket for socket in sockets if socket.screen.actions)
        mover.send(mover.screen.right_action)
        assert all(socket.at(version + move).pieces for socket in sockets)
    assert sum(sizes) / 12 < 500 < len(sockets[1].screen.html) / 3


def test_only_the_message_that_shows_a_peek_is_padded(table):
    red, blue = (device.connect() for device in table(hunt.hunt().awake()))
    version, to_red, to_blue = red.screen.version, on_the_wire(red), on_the_wire(blue)
    red.send(next(action for action in red.screen.actions if action.startswith("peek:")))
    assert len(red.at(version + 1).tiles) == len(blue.at(version + 1).tiles) + 1
    assert to_red[-1] == PADDED_TO > to_blue[-1]
