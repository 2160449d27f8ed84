"""The commands for becoming a host, and for moving the host's role or a seat to another device."""

import re
from typing import Annotated

from ...declare.fields import Checked, Example, Length
from ...declare.messages import Access, Answer, Command, Route
from ...declare.refusals import (
    HostOnly,
    HostPresent,
    NoSuchPlayer,
    NoSuchTransfer,
    NotAllowed,
    OpenerOnly,
    PlayerPresent,
)
from ..names import folded
from .people import LinkBase


class ClaimHost(Command):
    """Become a host, when every host is offline"""

    route = Route(
        "claim_host",
        Access.PLAYER,
        "POST",
        "/host/claim",
        "claimHost",
        (NotAllowed, HostPresent),
        answer=Answer.HOST_TOKEN,
    )


class ReplaceHostToken(Command):
    """Get a new host token, revoke the old one, and take the host's role from every player"""

    route = Route(
        "replace_host_token", Access.OPENER, "POST", "/host/token", "replaceHostToken", answer=Answer.HOST_TOKEN
    )


def _clean_seat(text: str) -> str:
    if not re.fullmatch(r"host|p[0-9]{1,9}", seat := text.strip().lower()):
        raise ValueError("Must be a player id, such as p1, or `host`.")
    return seat


class OfferTransfer(Command):
    """Get a code that moves a seat, or the host's role, to another device"""

    seat: Annotated[
        str, Checked(_clean_seat), Example("p2"), "A player id, or `host`. Only a host can name another's seat."
    ]
    join_url: LinkBase = None

    route = Route(
        "transfer",
        Access.TOKEN,
        "POST",
        "/transfers",
        "offerTransfer",
        refusals=(HostOnly, OpenerOnly, NoSuchPlayer, NotAllowed, PlayerPresent),
        example={"seat": "p2"},
        answer=Answer.TRANSFER,
    )


def _clean_code(text: str) -> str:
    return "".join(filter(str.isalnum, folded(text))).upper()


class RedeemTransfer(Command):
    """Use a transfer's code to take over a seat, or to get the host token"""

    code: Annotated[str, Length(64), Checked(_clean_code), "Case, spaces and hyphens do not matter."]

    route = Route(
        "redeem",
        Access.ANYONE,
        "POST",
        "/transfers/redeem",
        "redeemTransfer",
        refusals=(NoSuchTransfer, PlayerPresent),
        example={"code": "BCDFGHJK"},
        answer=Answer.REDEEMED,
    )
