"""Wording that takes a side, in lower case."""

import re

# In a conclusion
DENIAL = re.compile(
    r"\b(?:no|not(?! only)|neither|nor|none|cannot|fail(?:s|ed)? to|lack(?:s|ed)?|unlikely|little|unrelated|"
    r"un(?:affected|changed)|independent of|regardless|irrespective)\b|n't"
)
NO_DIFFERENCE = re.compile(
    r"\b(?:no|not|neither|nor|little|fail\w* to|lack\w*|without)\b(?: \S+){0,6}? (?:significan|differ|effect|"
    r"associat|benefit|improv|reduc|increas|"
    r"decreas|lower|better|superior|more|relat|correlat|affect|influenc|impact|advantage|prevent|chang|alter|shorten|"
    r"efficac|predict|evidence|risk|protect)"
    r"|\b(?:similar|comparable|equivalent|equally|unrelated|unaffected|unchanged|ineffective|as (?!well|soon|early|"
    r"long|many|much|high|low)\w+ as|non-?inferior)\b"
)
NOT_KNOWN = re.compile(
    r"insufficient|inconclusive|unclear|uncertain|not enough|conflicting|remains? to be|controversial|"
    r"(?:no|little|limited|lack of) (?:\w+ )?(?:evidence|data)|cannot be (?:drawn|determined)"
)
SHORTFALL = re.compile(
    r"\b(?:poor(?:ly)?|low|limited|only|few|inadequate\w*|unreliable|inaccurate|unnecessary|ineffective|weak(?:ly)?|"
    r"minimal|rarely|overestimat\w+|underestimat\w+|inferior|questionable|disappointing|myth|insufficient|minority|"
    r"minor|small|marginal|modest|doubt\w*|erroneous|misleading|suboptimal|unaware|inconsistent|variability|"
    r"abandon\w*|discouraged?|negligible|seldom|superfluous|inappropriate)\b"
)
CLAIM = re.compile(
    r"\b(?:is|are|was|were|be|appears?) (?:an? )?(?:\w+ly |safe and )?(?:effective|efficacious|superior|better|"
    r"useful|associated)\b|\b(?:significantly \w+|reduce[sd]|improve[sd]|increase[sd]|prevent(?:s|ed)|resulted in)\b"
)
NOTHING_SHOWN = re.compile(r"\b(?:no|little) (?:\w+ )?evidence (?:of|that|for|to s)")
DOING_WITHOUT = re.compile(r"\bsafe|without|omit|avoid|sufficient")
RANKING = re.compile(r"\bthan\b|superior|compared|prefer")
DIFFERING = re.compile(r"\bdiffer|\bthan\b|\bvari")

# In a question: "as good as?" is answered yes by no difference, and "really needed?" mostly no.
SAMENESS = re.compile(
    r"\b(?:same|similar\w*|equal\w*|equivalent|comparable|as \w+ as|interchangeabl\w+|alternative|replace|substitute|"
    r"safe(?:ly)?|feasible|omit\w*|avoid\w*|enough|sufficient|adequate)\b"
)
NEED = re.compile(
    r"\b(?:necessary|need(?:ed)?|required?|mandatory|essential|justified|warranted|worth\w*|contraindicat\w+|matter|"
    r"routine\w*)\b"
)
DOUBT = re.compile(r"\b(?:really|always|still|truly|all|every|actually|any|only|accurate\w*|reliabl\w+)\b")
UTMOST = re.compile(r"\b(?:most|best|first|ideal|optimal|primary|alone|adding|replace|entirely|consistently)\b")
