"""Why a request was refused, as a code. `bot/ui/refusals.py` has the words."""

from enum import Enum, auto

from friendless.errors import FriendlessError


class Reason(Enum):
    """Those that several features share. A feature may have an enum of its own."""

    OUR_BUG = auto()
    STOPPING = auto()
    REPLY_DELETED = auto()
    DISCORD_FAILED = auto()
    MAY_NOT_POST = auto()
    FOR_ORGANISERS = auto()
    BAD_CHOICE = auto()
    ONLY_IN_A_SERVER = auto()
    DOWNLOAD_FAILED = auto()
    NO_SHELF = auto()
    PLAYS_BUT_NO_SHELF = auto()
    THEY_HAVE_NO_SHELF = auto()
    NOT_OPEN_TO_OTHERS = auto()
    SHARE_ONLY_YOUR_OWN = auto()
    NO_DATED_PLAYS = auto()
    NO_SUCH_GAME = auto()
    NOT_COUNTED = auto()
    IS_EXPANSION = auto()
    NOT_LINKED = auto()
    NOTHING_TO_SUGGEST = auto()
    NUDGE_GONE = auto()
    SHOWING_GONE = auto()
    PICKS_TURNED_OFF = auto()
    NOTHING_HELD = auto()
    BOARDS_NEED_A_SERVER = auto()
    WEEK_TOO_OLD = auto()
    NOT_A_TEXT_CHANNEL = auto()
    MISSING_PERMISSIONS = auto()
    OVERTAKEN = auto()
    QUESTION_GONE = auto()
    NOTHING_TO_UNDO = auto()
    TOO_MANY_PLAYS = auto()
    TOO_MANY_ADDED = auto()
    TOO_MANY_GAMES = auto()
    NO_BGG_TOKEN = auto()
    EMPTY_ACCOUNT = auto()
    ONLY_EXPANSIONS = auto()
    NOT_JOINED = auto()
    NOT_JOINED_OR_NAMED = auto()
    ACCOUNT_HELD = auto()
    ACCOUNT_OUT_OF_REACH = auto()
    GAME_GONE = auto()
    NO_TITLE = auto()
    WHICH_GAME = auto()
    BOT_NOT_IN_SERVER = auto()
    FUTURE_DAY = auto()
    AMBIGUOUS_DAY = auto()
    UNREADABLE_DAY = auto()
    PLAY_GONE = auto()
    NOT_AT_THE_TABLE = auto()
    ONLY_YOUR_OWN_PLAYS = auto()
    NOT_A_TYPED_GAME = auto()
    NO_BOTS = auto()
    UNKNOWN_GAME = auto()


class ChannelId(int):
    """A fact that is shown as a link to the channel. Discord hides the name of one that the bot cannot see."""


class Address(str):
    """A web address of our own making, which is shown as a live link."""


class Refused(FriendlessError):
    def __init__(self, reason: Enum, **facts: str | int) -> None:
        """`facts` fill the gaps in the sentence."""
        super().__init__(reason.name)
        self.reason, self.facts = reason, facts

    def __reduce__(self) -> tuple[object, ...]:
        """So that a worker can raise one."""
        return type(self), (self.reason,), self.__dict__
