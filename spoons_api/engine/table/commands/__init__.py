"""The commands that every table takes, whatever its game."""

from .hosting import ClaimHost, OfferTransfer, RedeemTransfer, ReplaceHostToken
from .lifecycle import AdvanceClock, DealRound, PauseGame, PlayAgain, ResumeGame, SetWinner, StartGame
from .people import AddPlayer, Back, RemovePlayer, RenamePlayer, ReturnPlayer, Say
from .setup import ChangeTable, CloseTable, Deal, FindMatch, OpenTable, OptionChanges, SandboxRequest, Setup

__all__ = [
    "AddPlayer",
    "AdvanceClock",
    "Back",
    "ChangeTable",
    "ClaimHost",
    "CloseTable",
    "Deal",
    "DealRound",
    "FindMatch",
    "OfferTransfer",
    "OpenTable",
    "OptionChanges",
    "PauseGame",
    "PlayAgain",
    "RedeemTransfer",
    "RemovePlayer",
    "RenamePlayer",
    "ReplaceHostToken",
    "ResumeGame",
    "ReturnPlayer",
    "SandboxRequest",
    "Say",
    "SetWinner",
    "Setup",
    "StartGame",
]
