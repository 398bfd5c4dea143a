"""English words that carry grammar rather than meaning."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These never take a sense alone, though WordNet lists `it` (information technology), `he` (helium) and others.
NEVER_TAGGED = word_set("""
    a an the this that these those i me my you your he him his she her hers it its we us our ours they them their
    who whom whose which what where when why how and or nor but if than as at of to for from with into onto upon
    could should would shall n't 'll 'd 've wo sha ai
""")

# The dissertation's methods drop these before they look for senses.
STOP_WORDS = NEVER_TAGGED | word_set("""
    myself yourself yourselves himself herself itself ourselves themselves yours theirs
    am is are was were be been being have has had having do does did doing can ca will 's 're 'm
    about above after again against before below between by down during in off on once out over through under until up
    all any both each few more most no not only other own same some such too very just now so then there here
    because further while
""")

# With these, all the function words that WordNet lacks.
FUNCTION_WORDS = STOP_WORDS | word_set("""
    although amid amidst among amongst anybody anyone anything beside cannot else everybody everyone everything hers
    lest oneself others per since something toward towards unless unto versus via whereas whereby whether whichever
    whenever whilst whoever without
""")
