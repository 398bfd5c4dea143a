"""A wordnet small enough to work by hand, and an encoder to go with it. Neither needs a download.

A line is `words (tag count): definition`, below its hypernym. A word's senses are numbered from the top, and so are
offsets. The definitions are model-written.
"""

import re
from collections import Counter

import numpy as np

from semgraph.loaders.wordnet_files import Pointer, Sense, WordNetFiles
from semgraph.records import Synset
from semgraph.vectors.encoder import DIMENSIONS, LAYERS, MASK, UNKNOWN, Encoder
from semgraph.vectors.resources import Resources
from semgraph.wordnet import WordNet
from semgraph.wordnet.packing import pack

NOUNS = """
entity (1000): whatever exists
 physical_entity: an entity with a body
  object: a thing that can be touched
   whole: a complete object
    living_thing: an object that is alive
     organism: a creature that grows
      animal (60): an organism that moves
       vertebrate: an animal with a spine
        mammal: a vertebrate with fur
         carnivore: a mammal that eats meat
          dog: a pet that barks
           puppy: a young dog
           terrier: a small dog that digs
           poodle: a curly dog
          cat: a pet that purrs
         rodent: a mammal that gnaws
          mouse: a small rodent with a tail
          rat: a large rodent with a tail
          hamster: a pet rodent
         whale: a mammal of the sea
          dolphin: a small whale
          porpoise: a blunt whale
        bird: a vertebrate with feathers
         owl: a night bird
        fish: a vertebrate with fins
         trout: a river fish
         dolphin: a bright fish
      person (100): a human
       child: a young person
       chef: a person who cooks
       policeman: a person who keeps order
       grandparent: a parent of a parent
        grandma: the mother of a parent
        grandfather grandpa: the father of a parent
    artifact (60): a made object
     device: an artifact of a computer
      keyboard: a device with keys
      mouse: a device that points
      joystick: a device with a lever
      cellphone: a device for calls
     car automobile: a road vehicle
     dish: a shallow plate
     instrument: an artifact for music
      violin: a small instrument with strings
      cello: a large instrument with strings
   park: open ground in a town
   bank: sloping land beside water
  food: what is eaten
   root_vegetable: a root that is food
    beet: a red root
    carrot: an orange root
    potato: a white root
   apple: a round fruit
   apple_pie: a baked pudding
   hot_dog: a sausage in a bun
   meal: food at one sitting
    dish: a cooked part of a meal
    lunch: a meal at noon
 abstraction: an entity with no body
  idea: a thought
  favorite: the best liked
  summer: the warm season
  information_technology: the use of computers
  bank: a firm that lends money
  loan: money that a firm lends
  tax: money for the state
  investing: laying out money for gain
"""
VERBS = """
be (1000): exist
run: move fast
bark: make the noise of a dog
eat: swallow food
invest: lay out money for gain
"""
OUTLINES = {
    "n": NOUNS,
    "v": VERBS,
    "a": "red: of the colour of blood\nyoung: not old",
    "r": "very: highly\nslowly: with no speed",
}
DERIVATIONS = [("invest.v.01", "investing.n.01"), ("investing.n.01", "invest.v.01")]
IRREGULAR_FORMS = [("mice", "n", "mouse"), ("ran", "v", "run")]

_LINE = re.compile(r"( *)([a-z_ ]+?)(?: \((\d+)\))?: (.*)")
_LEXNAMES = {"n": "noun.Tops", "v": "verb.motion", "a": "adj.all", "r": "adv.all"}


def make_wordnet(outlines, pointers=(), irregular_forms=()):
    """`pointers` are triples of a synset's name, a relation and another's name. A derivation joins first words."""
    files, ranks = WordNetFiles({}, [], [], list(irregular_forms)), Counter()
    for digit, (pos, outline) in enumerate(outlines.items(), 1):
        above = []
        for offset, (indent, words, count, definition) in enumerate(_LINE.findall(outline), 1):
            place, lemmas = (pos, offset), tuple(words.split())
            for lemma in lemmas:
                ranks[lemma, pos] += 1
                key = f"{lemma}%{digit}:00:{ranks[lemma, pos]:02d}::"
                files.senses.append(Sense(key, lemma, place, ranks[lemma, pos], int(count or 0)))
            name = f"{lemmas[0]}.{pos}.{ranks[lemmas[0], pos]:02d}"
            files.synsets[place] = Synset(name, f"{offset:08d}-{pos}", pos, lemmas, definition, (), _LEXNAMES[pos])
            above[len(indent) :] = [place]
            for parent in above[-2:-1]:
                files.pointers.extend(
                    [Pointer("HYPERNYM", place, parent, None), Pointer("HYPONYM", parent, place, None)]
                )
    place_of = {synset.name: place for place, synset in files.synsets.items()}
    for source, relation, target in pointers:
        words = (0, 0) if relation == "DERIVATION" else None
        files.pointers.append(Pointer(relation, place_of[source], place_of[target], words))
    return WordNet(pack(files))


def make_encoder(wordnet):
    """Its layers do nothing and its words are orthogonal, so a text's vector is its bag of the wordnet's words."""
    synsets = map(wordnet.synset, range(len(wordnet)))
    words = sorted({word for synset in synsets for word in _words(" ".join([*synset.lemmas, synset.definition]))})
    piece_of = {word: piece for piece, word in enumerate(words, MASK + 1)}

    def weights():
        pieces = np.zeros((MASK + 1 + len(words), DIMENSIONS), np.float32)
        pieces[MASK + 1 :] = np.eye(len(words), DIMENSIONS)
        made = {"pieces": pieces, "positions": np.zeros((512, DIMENSIONS), np.float32)} | _norm("norm")
        for layer in range(LAYERS):
            for name, inputs, outputs in [("project", 1, 3), ("merge", 1, 1), ("expand", 1, 4), ("reduce", 4, 1)]:
                made[f"{layer}.{name}.weight"] = np.zeros((inputs * DIMENSIONS, outputs * DIMENSIONS), np.int8)
                made[f"{layer}.{name}.scale"] = np.ones(outputs * DIMENSIONS, np.float32)
                made[f"{layer}.{name}.bias"] = np.zeros(outputs * DIMENSIONS, np.float32)
            made |= _norm(f"{layer}.merge_norm") | _norm(f"{layer}.reduce_norm")
        return made

    def split(text):
        return [piece_of.get(word, UNKNOWN) for word in _words(text)]

    return Encoder(f"bag-of-words-{wordnet.digest}", weights, lambda: split)


def _words(text):
    return re.findall("[a-z]+", text.lower())


def _norm(name):
    return {f"{name}.weight": np.ones(DIMENSIONS, np.float32), f"{name}.bias": np.zeros(DIMENSIONS, np.float32)}


WORDNET = make_wordnet(OUTLINES, [(one, "DERIVATION", other) for one, other in DERIVATIONS], IRREGULAR_FORMS)
TINY = Resources(WORDNET, make_encoder(WORDNET))


def token(name, word=""):
    """A sense as a sense model spells it."""
    synset = WORDNET.synset(WORDNET.find(name))
    return f"{word or synset.lemmas[0]}#{synset.id.replace('-', '#')}"
