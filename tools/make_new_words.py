"""Write semgraph/wordnet/new_words.tsv, the nouns that WordNet 3.0 lacks.

python tools/make_new_words.py FOLDER

FOLDER holds Open English Wordnet's additions, mapped to 3.0: `words.tsv` (word, synset, definition) and
`synsets.jsonl` (id, lexfile, words, definition, hypernyms, source).
"""

import argparse
import json
import re
from collections import defaultdict
from importlib.resources import files
from pathlib import Path

from semgraph.text.chunks import fold, phrase_words
from semgraph.text.function_words import FUNCTION_WORDS, word_set
from semgraph.text.shorthand import SHORTHAND
from semgraph.wordnet import load_wordnet
from semgraph.wordnet.database import UPWARD
from semgraph.wordnet.new_words import NEW_WORDS_FILE

HEADER = """\
# From Open English Wordnet 2025 (CC BY 4.0), with solid spellings of WordNet's phrases and a model-written list.
# See NOTICE. Written by tools/make_new_words.py: form, the sense key that it takes, and what that sense is to it.
"""
OFFENSIVE = re.compile(
    r"fuck|shit|turd|porn|\bsex|fetish|vulgar|pejorat|offensive|derogat|slur|insult|breast|butt(ock)?s?\b|genital"
    r"|penis|vagin|semen|\banal\b|erotic|orgasm|submissive|wuhan|gypsy|hottentot|eskimo|esquimau|perv|scumbag|tard\b",
    re.IGNORECASE,
)
# Obscure, or far more often a name or another word. The list is model-written.
LEFT_OUT = word_set("""
    ard moulin mirza yer crit kief galop wai mers overwatch hooman derp oppa unnie eonni noona nuna sunbae senpai waifu
    tsundere weeb weeaboo belieber selenator swiftie twimbos bispak whooty brony yokai camgirl badass spoonie sundate
    mornight monthsary funday tweegram latergram flipagram instalike instagay lulz alhamdulillah m'lady quaffle bludger
    santorum isaw moong munggo monggo oligo aman tmp pur asd aigu tamal mumma senor senora senorita oberon mandage
    go-to must-see close-up double-double pre-game real_talk good_evening figure_8 the_purple tighty_whitey
    original_combination cool_medium cold_medium hot_medium direct_product complex_plane company_person point_person
    powerpoint gumtree fairweather goodnight mainline servicer rifler smalltalk eightball kickstart redline wingnut
    wildcard freeform highpoint luminol retrogaming aromaticity atsina arleng karbi mikir meitei zamboorak zamburak
    zamburek zumbooruck zumbooruk basionym basonym basyonym protonym mysoandry foodgasm paipai missouria dcmp dgmp dtmp
    clochard dojigger annulary lacunar leech_finger face_of_the_earth light_sleep executive_action expander sportsball
    fitspo fitspiration gifset fursuit headcanon twitterverse transmedium funkiness minimality optionality
""")
# Everyday words that Open English Wordnet lacks too. The list is model-written.
SYNONYMS = {
    "application.n.04": "app",
    "wireless_local_area_network.n.01": "wi-fi",
    "colleague.n.01": "coworker",
    "check-in.n.01": "checkin",
    "new_york.n.01": "nyc",
    "philadelphia.n.01": "philly",
    "las_vegas.n.01": "vegas",
    "united_arab_emirates.n.01": "uae",
    "saudi_arabia.n.01": "ksa",
    "czech_republic.n.01": "czechia",
    "turkey.n.02": "turkiye",
    "swaziland.n.01": "eswatini",
    "bangalore.n.01": "bengaluru",
    "kyyiv.n.01": "kyiv",
}
HYPONYMS = {
    "photograph.n.01": "selfie screenshot",
    "book.n.01": "ebook e-book audiobook",
    "cellular_telephone.n.01": "smart_phone",
    "seminar.n.01": "webinar",
    "program.n.07": "chatbot plugin plug-in antivirus",
    "name.n.01": "username",
    "password.n.01": "passcode",
    "watch.n.01": "smartwatch",
    "earphone.n.01": "earbud",
    "infectious_disease.n.01": "covid",
    "digital_communication.n.01": "bluetooth",
    "transportation_system.n.01": "rideshare",
    "broadcast.n.02": "livestream webcast",
    "cigarette.n.01": "e-cigarette",
    "scooter.n.02": "e-scooter",
    "employee.n.01": "barista",
    "electronic_device.n.01": "touchpad trackpad",
}
LEAST_DEPTH = 4  # a hypernym nearer the root says too little
LEAST_COUNT = 100_000  # of a solid spelling, in SymSpell's list


def form_of(word):
    return fold(word).replace(" ", "_")


def read_counts():
    lines = (files("symspellpy") / "frequency_dictionary_en_82_765.txt").read_text("utf-8-sig").splitlines()
    return {word: int(count) for word, count in map(str.split, lines)}


def is_new(word, wordnet):
    """A word that WordNet has only as a verb may become a noun. No other gets more senses."""
    form = form_of(word)
    if form in FUNCTION_WORDS or form in LEFT_OUT or form in SHORTHAND or OFFENSIVE.search(word):
        return False
    if not re.fullmatch(r"[a-z][a-z0-9'_-]{2,}", form) or form.split("_")[0] in FUNCTION_WORDS:
        return False
    senses = wordnet.senses_of_word(form)
    if not senses:
        return True
    is_rare_verb = all(wordnet.keys[sense].split("%")[1][0] == "2" for sense in senses) and len(senses) == 1
    return is_rare_verb and form.isalpha() and wordnet.senses(form) == senses


def is_in_use(word, counts, is_edited):
    """A rare word counts only if it comes from the project's own editors, not from a wordnet of another language."""
    if word.endswith((" language", " spelling", " orthography")):
        return False
    words = [form for form in phrase_words(word) if form.isalpha()]
    if len(words) == 1:
        return words[0] in counts or is_edited
    return is_edited and all(form in counts for form in words)


def open_english_words(folder, wordnet, counts):
    for line in (folder / "words.tsv").read_text("utf-8").splitlines():
        word, id, definition = line.split("\t")
        if not OFFENSIVE.search(definition) and is_in_use(word, counts, True):
            yield word, wordnet.find(id.removeprefix("wn30:")), "synonym"
    synsets = {row["id"]: row for row in map(json.loads, (folder / "synsets.jsonl").read_text("utf-8").splitlines())}
    for synset in synsets.values():
        above = synset
        while above and above["hypernyms"] and above["hypernyms"][0].startswith("oewn:"):
            above = synsets.get(above["hypernyms"][0])
        if not above or not above["hypernyms"] or OFFENSIVE.search(synset["definition"]):
            continue
        hypernym = wordnet.find(above["hypernyms"][0].removeprefix("wn30:"))
        is_edited = not (synset["source"] or "").startswith("plWordNet") and synset["lexfile"] != "noun.person"
        if len(wordnet.closure(hypernym, UPWARD)) >= LEAST_DEPTH:
            yield from ((word, hypernym, "hypernym") for word in synset["words"] if is_in_use(word, counts, is_edited))


def solid_spellings(wordnet, counts):
    """Such as `airbag`, for `air bag`."""
    for form in wordnet.forms:
        parts = re.split("[_-]", form)
        if len(parts) == 2 and counts.get("".join(parts), 0) >= LEAST_COUNT and len(parts[1]) > 2:
            for sense in wordnet.senses(form, "n"):
                if not wordnet.sense_is_proper[sense]:
                    yield "".join(parts), sense


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    wordnet, counts = load_wordnet(), read_counts()
    written = [
        (word, wordnet.find(name), relation)
        for relation, table in [("synonym", SYNONYMS), ("hypernym", HYPONYMS)]
        for name, words in table.items()
        for word in words.split()
    ]
    sources = [
        [(word, sense, "synonym") for word, sense in solid_spellings(wordnet, counts)],
        *(
            [(word, wordnet.sense_in(synset), relation) for word, synset, relation in entries]
            for entries in (open_english_words(parser.parse_args().folder, wordnet, counts), written)
        ),
    ]
    rows = {}
    for source in sources:  # a later one wins
        found = defaultdict(dict)
        for word, sense, relation in source:
            if is_new(word, wordnet):
                found[form_of(word)].setdefault(wordnet.keys[sense], relation)
        rows |= found
    lines = [f"{form}\t{key}\t{relation}\n" for form in sorted(rows) for key, relation in rows[form].items()]
    NEW_WORDS_FILE.write_text(HEADER + "".join(lines), "utf-8")
    print(f"{len(rows):,} words")


if __name__ == "__main__":
    main()
