"""The words that show a number beside them to be a quantity, a score or a code, or else a date."""

from chronocas.annotators.times.context import Place
from chronocas.annotators.times.vocabulary import UNIT, WEEKDAY

MEASURE = (
    r"%|°|[mµμunk]?g|mcg|gm|grams?|(?:milli|kilo)\w+|micro(?:g|l|m)\w*|[mdµμu]l|l(?![\s-]*[a-z])|cc|[cm]m"
    r"|mm ?hg|cm ?h2o"
    r"|meq|[muµμ]mol|m?iu|u(?!/s)|units?|k?cals?|calories?|lbs?|pounds?|oz|ounces?|liters?|litres?|[cm]?gy|rads?|ms|msec"
    r"|hz|bpm|rpm|degrees?|inch(?:es)?|feet|ft|meters?|metres?|miles?|steps|cells|copies|colonies|cfu|tabs?|tablets?"
    r"|pills?|caps?|capsules?|tsp|tbsp|teaspoons?|tablespoons?|cups?|packs?|ppd|puffs?|drops?|amps?|french|fr|gauge"
    r"|dollars|patients|cases|joules|watts|/ ?(?:[mdµμu]?l|[mck]?m[m23]?|kg|hpf|hr?|min|day)"
)
# What follows a fraction.
COUNTED = (
    r"bottles?|sets?|blood cultures? (?:bottles|sets)|(?:\w+ ){0,2}(?:nodes|cores)|nss?|(?:normal )?saline|glomeruli"
    r"|of (?!(?:this|last|that) year)\w+|words|objects|items|vessels|views|extremities|limbs|trials|attempts"
    r"|(?:\w+ ){0,2}criteria|(?:\w+ )?system"
    rf"|(?:holo|pan)?systolic|diastolic|sem|murmur|hsm|{UNIT}|blocks?|way|full|thickness|doses?|fingerbreadths?"
    r"|glass(?:es)?|bilaterally|throughout|b/l|o[dsu]|history|hx|sirs|(?:\w+ )?points?|pint|bottle|times"
    r"|\w*nails|joints|questions|plates|teeth|digits|specimens|samples|fragments|dis[ck]|tubes|needle|ago"
)
SCORE = (
    r"pain\w*|strength|power|motor|grade[ds]?|murmur|scores?|scored|scale|rate[sd]|rating|severity|intensity|apgars?"
    r"|gcs|mmse|moca|reflex(?:es)?|dtrs?|pulses?|acuity|acuities|vision|va|ratio|titers?|titres?|bp|pressures?|psv?"
    r"|peep|[bc]i?pap|ipap|settings?|recall\w*|headaches?|aches?|discomfort|nrs|vas|grip|flex\w+|extens\w+|abduct\w+"
    r"|deltoids?|hamstrings?|quad(?:s|riceps)|[bt]r?iceps|[rlb][ul]e|phq(?:-?9)?|gad(?:-?7)?|cn|nerves|gleason"
    r"|worst|best|nihss|para|d5|iop|cervix|sve|effaced|gradient|h(?:/| ?& ?| and )h"
    r"|nodes|bun/cr|ast/alt|bpp|pressure support|dorsiflex\w+|mmt|nausea|anxiety|mood|tof|pupils"
    r"|vasc|has-bled|sppb|berg|braden|epworth|mrc|bims|audit(?:-c)?|gds|epds|ciwa|cows|ipss|aua|act|lawton|barthel"
    r"|fab|dgi|fga|beighton|bishop|index|inventory|questionnaire|subscale|cores|biopsies|span|sevens"
    r"|tenderness|swelling|spasm|stiffness|soreness|weakness|tone|sem"
    r"|segments?|stations?|tinetti|amts|slums|ishihara|fatigue|dyspnea|itch\w*|\w+/(?:creatinine|inr|ptt|phos|hct|alt)"
)
COMBINATION_DRUG = (
    r"norco|percocet|vicodin|lortab|apap|vytorin|lotrel|suboxone|ortho[\s-]novum|hctz|\w*estrin|caduet|junel"
    r"|microgestin|necon|azor|naloxone|acetaminophen/\w+|\w+/(?:benazepril|simvastatin|olmesartan)"
)
LAB = (
    r"ck|cpk|ldh|ld|bnp|probnp|ferritin|lipase|amylase|ast|alt|hcg|afp|cea|dimer|anc|wbc|count|platelets|triglycerides"
    r"|ig[gema]|b12|load|level|weight|weighed|weighing|bw|ebl|loss|output|uop|intake|volume|total|net|dose|troponin"
    r"|peak(?:ed)?|fluids?|ca[\s-]?(?:125|19-9)|cd4|glucose|kinase|phosphatase|value|titer|pth|psa|topped out"
    r"|crystalloids?|ivf|urine|goal|ins|outs"
)
CODE = (
    r"(?:#|no\.|number|mrn|id|room|rm|bed|suite|ext\.?|extension|pager|bleep|phone|tel|fax|box|code|cpt|icd\S*|lot"
    r"|ndc|model|protocol|acct|accession|unit|apt|rtog|ecog|swog|form|trial):?"
)
STREET = r"(?:\w+ ){1,2}(?:street|avenue|ave|road|boulevard|blvd)|\w{4,} (?:drive|lane)"
# What may come between a lab or a score and its reading.
READING = (
    r"(?:[\s:=~(<>-]|\b(?:is|was|are|were|of|at|a|now|about|only|to|from|over|above|remains?|level|still|it|as"
    r"|rose|fell|came back|up|down|elevated|increased|decreased)\b)*"
)
ON = r"on|since|until|till|thru|through|dated?:?|as of|dos:?|dob:?|starting|beginning|effective"
BEFORE_DATE = (
    rf"{ON}|from|by|for|before|after|between|of|admitted|discharged|started|stopped|placed|removed|done|drawn|due"
    rf"|seen|{WEEKDAY},?"
)


def unmeasured(place: Place) -> bool:
    """Not "March 10 mg"."""
    return not place.precedes(MEASURE)
