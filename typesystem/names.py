"""The names of the types in TypeSystem.xml, and the values that their features take."""

_DKPRO = "de.tudarmstadt.ukp.dkpro.core.api"

SENTENCE = f"{_DKPRO}.segmentation.type.Sentence"
TOKEN = f"{_DKPRO}.segmentation.type.Token"
LEMMA = f"{_DKPRO}.segmentation.type.Lemma"
POS = f"{_DKPRO}.lexmorph.type.pos.POS"
CHUNK = f"{_DKPRO}.syntax.type.chunk.Chunk"
DEPENDENCY = f"{_DKPRO}.syntax.type.dependency.Dependency"

PHRASE = "chronocas.type.Phrase"
SECTION = "chronocas.type.Section"
CONCEPT = "chronocas.type.Concept"
WORD_CLUSTERS = "chronocas.type.WordClusters"
EVENT = "chronocas.type.Event"
STATUS_CUE = "chronocas.type.StatusCue"
TIME_CANDIDATE = "chronocas.type.TimeCandidate"
TIMEX = "chronocas.type.Timex"
LINK = "chronocas.type.TemporalLink"
METADATA = "chronocas.type.NoteMetadata"

FORMAT_VERSION = 1

CATEGORIES = ("PROBLEM", "TEST", "TREATMENT", "CLINICAL_DEPT", "EVIDENTIAL", "OCCURRENCE")
POLARITIES = ("POS", "NEG")
MODALITIES = ("FACTUAL", "POSSIBLE", "CONDITIONAL", "PROPOSED")
EXPERIENCERS = ("PATIENT", "OTHER")
DOC_TIME_RELATIONS = ("BEFORE", "OVERLAP", "BEFORE/OVERLAP", "AFTER")
ENCOUNTERS = ("VISIT", "ADMISSION", "DISCHARGE", "NONE")
CONTEXTUAL_MODALITIES = ("ACTUAL", "HEDGED", "HYPOTHETICAL", "GENERIC")
THYME_TYPES = ("N/A", "ASPECTUAL", "EVIDENTIAL")
TIME_KINDS = ("DATE", "TIME", "DURATION", "FREQUENCY", "QUANTIFIER", "PREPOSTEXP")
TIME_MODS = ("NA", "APPROX", "MORE", "LESS", "START", "MIDDLE", "END")
RELATIONS = ("CONTAINS", "BEFORE", "AFTER", "OVERLAP", "BEGINS-ON", "ENDS-ON")
# How i2b2 merges the finer relations into its three.
I2B2_RELATION_OF = {"CONTAINS": "OVERLAP", "ENDS-ON": "BEFORE", "BEGINS-ON": "AFTER"}
