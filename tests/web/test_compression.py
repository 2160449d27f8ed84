"""Compressed sockets: what is agreed, what it saves, what a frame's size may say, and what may be inflated."""

import json
import random
import re
import zlib
from pathlib import Path

import pytest
from websockets.extensions.permessage_deflate import PerMessageDeflate
from websockets.frames import Frame, Opcode

from spoons_api.engine.table.cards import DECK
from spoons_api.web.http.padding import pad_cards
from spoons_api.web.socket.compression import Deflater
from tests.support.api import Api
from tests.support.raw import MeteredSocket, frame


def deflated(data):
    compressor = zlib.compressobj(wbits=-15)
    return (compressor.compress(data) + compressor.flush(zlib.Z_SYNC_FLUSH))[:-4]


def marked(payload, fin=True):
    """A text frame that says that it is compressed."""
    plain = Frame(Opcode.TEXT, payload, fin).serialize(mask=True)
    return bytes([plain[0] | 0x40]) + plain[1:]


def dealt(api, cards, players=3, **options):
    hands = [" ".join(cards[4 * seat : 4 * seat + 4]) for seat in range(players)]
    return api.dealt(*hands, stock=" ".join(cards[4 * players :]), pickup="manual", **options)


def pass_round(table, times, choose=min):
    for _ in range(times):
        for player in sorted(set(table.tokens) - {"host"}):
            table.post(player, "pass", card=choose(table.post(player, "draw")["table"]["you"]["hand"])).ok()


@pytest.mark.parametrize("views", [True, "changes"])
@pytest.mark.parametrize("players", [4, 8])
def test_a_compressed_socket_is_told_the_same_in_far_fewer_bytes(api, views, players):
    table = dealt(api, DECK, players)
    small, plain = MeteredSocket(table, "p2", views=views), MeteredSocket(table, "p2", offer=None, views=views)
    pass_round(table, 3)

    assert small.catch_up() == plain.catch_up()
    assert small.view == plain.view == table.view("p2")
    assert all(small.compressed) and not any(plain.compressed)
    assert 6 * sum(small.sizes[-16:]) < sum(plain.sizes[-16:])


def test_a_large_view_can_refer_back_to_the_whole_of_the_last(api):
    table = api.open(8)
    for number in range(1, 9):
        table.request("PATCH", f"p{number}", f"players/p{number}", {"data": {"a": random.randbytes(200).hex()}}).ok()
    wire = MeteredSocket(table, "p1")
    for number in range(12):
        table.request("PATCH", "p1", "players/p1", {"name": f"Name {number}"}).ok()
    wire.catch_up()
    assert wire.view == table.view("p1") | {"now": wire.view["now"]}
    assert wire.sizes[-1] < 200 < 2000 < wire.sizes[0]


@pytest.mark.parametrize("bits", [9, 12, 15])
def test_any_mix_of_small_large_and_uncompressed_messages_inflates_to_what_was_sent(bits):
    rng = random.Random(bits)
    words = [rng.randbytes(20).hex() for _ in range(300)]
    deflater, inflater = Deflater(PerMessageDeflate(True, False, 15, bits)), zlib.decompressobj(-bits)
    compressed = 0
    for _ in range(300):
        hands = [{"hand": rng.sample(DECK, 4), "card": rng.choice(DECK)} for _ in range(rng.choice([0, 1, 5, 40]))]
        message = {"hands": hands, "words": rng.choices(words, k=rng.choice([0, 10, 100, 350, 400]))}
        if payload := deflater.deflate(json.dumps(message, separators=(",", ":")).encode()):
            assert json.loads(inflater.decompress(payload + b"\x00\x00\xff\xff")) == message
            compressed += 1
    assert 100 < compressed < 300


@pytest.mark.parametrize("views", [True, "changes", False])
def test_compressed_sizes_do_not_depend_on_the_cards(api, views):
    """Another player writes guesses at the hand into their name and data. The frames are replayed with other cards."""
    table = api.open(3, options={"pickup": "manual"}, sandbox={"seed": 1, "clock": "manual"})
    wire = MeteredSocket(table, "p2", views=views)
    table.post("host", "start").ok()
    for name in ("9H", "10S"):
        table.request("PATCH", "p1", "players/p1", {"name": name, "data": {"guess": DECK[:20]}}).ok()
        pass_round(table, 2)
    wire.catch_up()

    def sizes(seed):
        other = dict(zip(DECK, random.Random(seed).sample(DECK, len(DECK)), strict=True))

        def swap(found):
            return found[0] if found[1] is None else f'"{other[found[1]]}"'

        deflater = Deflater(PerMessageDeflate(True, False, 15, 15))
        all_but_guesses = r'"guess":\[.*?]|"name":"\w+"|"((?:10|[2-9JQKA])[SHDC])" *'
        texts = [re.sub(all_but_guesses, swap, text.decode()).encode() for text in wire.texts]
        return hash(tuple(texts)), tuple(len(deflater.deflate(text)) for text in texts)

    games, sizes = zip(*map(sizes, range(30)), strict=True)
    assert len(set(games)) == 30 and len(set(sizes)) == 1


def test_uncompressed_sizes_do_not_count_the_tens_in_a_hand(api):
    def sizes(cards):
        table = dealt(api, cards)
        wire = MeteredSocket(table, "p1", offer=None)
        pass_round(table, 2)
        wire.catch_up()
        return wire.sizes

    assert sizes(DECK) == sizes(["10S", "10H", "10D", *(card for card in DECK if card not in ("10S", "10H", "10D"))])


def test_a_refusal_that_lists_a_hand_goes_uncompressed_and_does_not_count_its_tens(api):
    def refusal_size(hand):
        table = api.dealt(hand, "2C 3C 4C 5C", "2D 3D 4D 5D", stock="KD", pickup="manual")
        table.post("p1", "draw").ok()
        wire = MeteredSocket(table, "p1")
        wire.send(frame({"type": "pass", "card": "2C"}))
        assert hand[:3].strip() in wire.next("reply")["error"]["detail"]
        assert not wire.compressed[-1]
        return wire.sizes[-1]

    assert refusal_size("10S 10H 10D AS") == refusal_size("6S 7H 8D AS")


def test_chat_goes_uncompressed(api):
    table = api.open(2, room={"chat": "text"})
    wire = MeteredSocket(table, "p2")
    table.post("p1", "say", text="Have you the 9H?").ok()
    table.join("Kit")
    assert [event["type"] for event in wire.catch_up()] == ["said", "player_joined"]
    assert wire.compressed == [True, False, True]


def test_a_crowd_of_spectators_shares_one_compressed_frame(api):
    table = dealt(api, DECK)
    first, *_, late, last = crowd = [MeteredSocket(table, views="changes") for _ in range(36)]
    pass_round(table, 2)
    assert first.catch_up() == late.catch_up() == last.catch_up()
    assert first.view == last.view == table.view()
    assert all(last.compressed) and late.sizes == last.sizes and first.sizes[-1] < last.sizes[-1] / 2
    for wire in crowd:
        wire.close()


@pytest.mark.parametrize("bits", [9, 10, 15])
def test_a_client_may_ask_for_a_smaller_window(api, bits):
    table = dealt(api, DECK)
    wire = MeteredSocket(table, "p1", offer=f"permessage-deflate; server_max_window_bits={bits}", window_bits=bits)
    pass_round(table, 4)
    wire.catch_up()
    assert wire.view == table.view("p1") and all(wire.compressed)


@pytest.mark.parametrize(
    "asks",
    [
        {"offer": "x-webkit-deflate-frame"},
        {"offer": "permessage-deflate; server_max_window_bits=8"},
        {"offer": "permessage-deflate; server_max_window_bits=many"},
        {"agent": "Mozilla/5.0 (iPhone; CPU iPhone OS 15_2 like Mac OS X) AppleWebKit/605.1.15 CriOS/97.0"},
        {"agent": "Mozilla/5.0 (Macintosh) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/15.1 Safari/605.1.15"},
    ],
)
def test_an_offer_that_cannot_be_kept_is_declined(api, asks):
    wire = MeteredSocket(api.open(), **asks)
    assert "Sec-WebSocket-Extensions" not in wire.headers and wire.compressed == [False]


def test_compressed_and_plain_messages_can_share_a_packet_and_come_in_fragments(api):
    wire = MeteredSocket(api.open())
    first, second, third = (json.dumps({"type": "no", "id": number}).encode() for number in range(3))
    pieces = marked(deflated(third)[:5], fin=False) + frame(b"", Opcode.PING) + frame(deflated(third)[5:], Opcode.CONT)
    wire.send(marked(deflated(first)) + frame(second) + pieces)
    replies = [json.loads(data) for opcode, data in (wire.receive() for _ in range(4)) if opcode is Opcode.TEXT]
    assert [reply["id"] for reply in replies] == [0, 1, 2]


@pytest.mark.parametrize(("payload", "code"), [(b"\xff\xff\xff", 1002), (deflated(b'"\xff"'), 1007)])
def test_a_bad_compressed_message_closes_the_socket(api, payload, code):
    wire = MeteredSocket(api.open())
    wire.send(marked(payload))
    assert wire.until_closed() == ([], code)


def test_a_compressed_message_is_refused_where_compression_was_not_agreed(api):
    wire = MeteredSocket(api.open(), offer=None)
    wire.send(marked(deflated(b'{"type": "ping"}')))
    assert wire.until_closed() == ([], 1002)


def test_a_message_that_inflates_past_the_limit_is_refused_within_a_cap_on_memory(start_server):
    def peak_kib():
        [worker] = Path(f"/proc/{server.process.pid}/task/{server.process.pid}/children").read_text().split()
        return int(Path(f"/proc/{worker}/status").read_text().split("VmHWM:")[1].split()[0])

    server = start_server()
    table = Api(server.port).open()
    wire = MeteredSocket(table)
    wire.send(marked(deflated(b'{"type": "ping"}'.ljust(16_000))))
    wire.next("heartbeat")
    before = peak_kib()
    for spaces in (16_385, 15_000_000):
        wire = MeteredSocket(table)
        wire.send(marked(deflated(b" " * spaces)))
        assert wire.until_closed() == ([], 1009)
    assert peak_kib() - before < 4096


def test_the_sizes_of_http_answers_do_not_count_the_tens_in_a_hand(api):
    def sizes(hand):
        table = api.dealt(hand, "2C 3C 4C 5C", "2D 3D 4D 5D", stock="KD", pickup="manual")
        answers = [table.post("p1", "draw"), table.post("p1", "pass", card="2C")]
        answers += [table.request("GET", "p1", path) for path in ("", "events?after=0")]
        return [answer.headers["Content-Length"] for answer in answers]

    assert sizes("10S 10H 10D 10C") == sizes("9S 9H 9D 9C")
    assert sizes("10S 10H 10D AS") == sizes("6S 7H 8D AS")


def test_a_text_too_long_to_search_is_padded_as_a_whole():
    texts = [pad_cards(json.dumps([{"card": card}] + [{"card": "2C"}] * 20_000).encode()) for card in ("9H", "10H")]
    assert len(texts[0]) == len(texts[1])
    assert [json.loads(text)[0]["card"] for text in texts] == ["9H", "10H"]
