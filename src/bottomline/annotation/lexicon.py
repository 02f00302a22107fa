"""Classes of words, as bit flags on a token."""

from typing import Final

WORD: Final = 1 << 0
STOP: Final = 1 << 1
NUMBER: Final = 1 << 2
CAPITAL: Final = 1 << 3
ACRONYM: Final = 1 << 4
JOINER: Final = 1 << 5  # punctuation that may stand inside a term
ASKING: Final = 1 << 6  # words that frame a question without saying what it is about
UP: Final = 1 << 7
DOWN: Final = 1 << 8
BETTER: Final = 1 << 9
WORSE: Final = 1 << 10
NEGATION: Final = 1 << 11
SAME: Final = 1 << 12
SIGNIFICANT: Final = 1 << 13
STATISTIC: Final = 1 << 14
COMPARISON: Final = 1 << 15
CONTRAST: Final = 1 << 16
HEDGE: Final = 1 << 17
FUTURE: Final = 1 << 18
PERCENT: Final = 1 << 19
CONTROL: Final = 1 << 20
FOREIGN: Final = 1 << 21
CUES: Final = (
    UP,
    DOWN,
    BETTER,
    WORSE,
    NEGATION,
    SAME,
    SIGNIFICANT,
    STATISTIC,
    COMPARISON,
    CONTRAST,
    HEDGE,
    FUTURE,
    PERCENT,
    CONTROL,
)

_CLASSES = {
    STOP: """a about above after again against all also am among an and any are as at be because been before being
        between both but by can could did do does doing during each either for from had has have having he her here
        him his how however i if in into is it its itself may me might more most must my neither no nor not of on once
        only or other our out over own per s same shall she should so some such t than that the their them then there
        these they this those through thus to too under until up upon very via was we were what when where whereas
        whether which while who whom whose why will with within without would you your""",
    JOINER: "- ‐ ‑ – / ' ’",
    ASKING: """effect effects effective effectiveness efficacy efficacious affect affects impact influence compared
        compare compares comparison versus vs relative best better good useful helpful help helps work works way ways
        evidence recommended appropriate indicated role use used using benefit benefits beneficial patient patients
        people person persons approach option options really need needed know tell us anyone else available
        difference differ differs change changes make makes given give giving get happens rather instead""",
    UP: """increase increased increases increasing higher greater more larger longer elevated raise raised raises
        raising rise rose risen enhanced enhance enhances highest greatest prolonged prolong prolongs gain gained
        exceeded doubled stronger faster heavier augmented boost boosts boosted increment excess""",
    DOWN: """decrease decreased decreases decreasing lower lowered lowers lowering less fewer smaller shorter reduce
        reduced reduces reducing reduction reductions decline declined fell fall dropped drop lowest least attenuated
        diminished suppressed inhibited prevent prevents prevented preventing shorten shortens shortened slower
        halved protect protects protective protected lessen lessened alleviated alleviate attenuate attenuates
        relieved relieve relieves""",
    BETTER: """improve improved improves improving improvement improvements better superior effective efficacious
        beneficial benefit benefits favourable favorable favoured favored favouring favoring useful safe successful
        successfully promising feasible reliable accurate valuable helpful excellent advantage""",
    WORSE: """worse worsen worsened worsens worsening inferior poorer poor impaired impair harm harms harmful
        deteriorated deterioration ineffective unsafe inadequate unreliable inaccurate unnecessary""",
    NEGATION: """no not neither nor none never cannot failed fail fails lack lacks lacked nonsignificant ns
        insignificant nonsignificantly unlikely unrelated little insufficient""",
    SAME: "similar similarly comparable equal equally equivalent same unchanged unaffected identical noninferior",
    SIGNIFICANT: "significant significantly significance statistically markedly substantially",
    STATISTIC: "p ci rr hr odds ratio interval confidence sd nnt wmd smd ± < > =",
    COMPARISON: "than versus vs compared comparison between relative respectively",
    CONTRAST: "but however although though whereas while despite except yet nevertheless nonetheless",
    HEDGE: "may might could suggest suggests suggested seem seems appear appears possibly possible perhaps likely "
    "trend",
    FUTURE: "further future needed warranted required research awaited",
    PERCENT: "% percent",
    CONTROL: "placebo control controls sham usual standard conventional saline untreated routine waitlist",
    FOREIGN: """der die das und ist mit von bei für nicht werden wurde wurden eine den zu im le la les des du et est une
        dans pour chez avec sont été de el los las con para por una que se en y del em uma com não foi foram os il di
        che della nel sono gli het een van voor zijn och att som av på og er ve bir ile için się jest nie z w na je
        dan yang pada""",
}

FLAGS: Final[dict[str, int]] = {}
for _flag, _words in _CLASSES.items():
    for _word in _words.split():
        FLAGS[_word] = FLAGS.get(_word, 0) | _flag
