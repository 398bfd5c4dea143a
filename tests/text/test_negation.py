"""In these model-written sentences, a word marked - is denied and one marked + is not."""

import re

import pytest

from semgraph.text.negation import denied_spans
from semgraph.text.outline import Outline, positions, word_starts
from semgraph.text.tokens import tokenize

SENTENCES = [
    "The +crew reported no -damage.",
    "There is no -lift in the +hotel.",
    "The +scan shows no sign of -bleeding.",
    "The +patient denies -nausea, chest -pain and -dizziness.",
    "No -rash, -swelling, or -bruising.",
    "No -rash, -swelling, -bruising.",
    "No -pool, lovely +garden.",
    "No -kettle and dirty +sheets.",
    "It came without -cables and -batteries.",
    "We had no -map and +left.",
    "It has no -balcony and the +bed is hard.",
    "It has no -balcony and +parking is dear.",
    "He denies -smoking and +drinks a glass of +wine daily.",
    "They sell neither -beer nor -cider.",
    "+Guests without -tickets +waited outside.",
    "No -passengers were -hurt, but the +driver was.",
    "None of the +passengers were -hurt.",
    "Nobody -answered the +phone.",
    "The +pump did not -start.",
    "I couldn't -find my +suitcase.",
    "We did not -enjoy the +meal.",
    "We never got the -refund.",
    "i didnt see any -sharks on the +reef",
    "She does not have a -cough, -fever or -rash.",
    "He does not suffer from -asthma.",
    "I did not -sleep because of the +noise.",
    "I did not -complain, +thanks.",
    "The +valve failed to -open and +water escaped.",
    "-Pneumonia was ruled out.",
    "He has a +cough and -pneumonia has been ruled out.",
    "-Mould and -damp were not found.",
    "My +wallet was not -found.",
    "-Allergies: none. +Asthma since childhood.",
    "A -gluten-free +loaf.",
    "No -smoke. +Flames were seen.",
    "No, the +soup was cold.",
    "It is not just the +price.",
    "No doubt +rain will come.",
    "It took no more than ten +minutes.",
    "The +plan is not without +risk.",
    "He does not deny +fraud.",
    "A +fracture cannot be ruled out.",
    "We cannot rule out +sabotage.",
    "Nothing but +trouble.",
    "NO -REFUNDS ARE GIVEN",
    "The +swab was negative for -influenza.",
    "The +stew was lacking in -flavour.",
    "+Divers have not -found the +wreck.",
    "+Guests have not reported any -thefts.",
    "+Passengers were not offered a -meal.",
    "The +suspect was denied -bail.",
    "+Police said no one was -injured.",
    "A +room with no -window is +cheap.",
    "Neither the -cook nor the -owner was -fined.",
    "They never brought our -dessert.",
    "I don't think there is a -leak.",
    "It gave me zero -trouble.",
    "They missed the net zero +target.",
    "There is hardly any -shade.",
    "Invoice no 12 +arrived late.",
    "There is no 24-hour -desk.",
    "We could not have been +happier.",
    "I have never seen such a +mess.",
    "We never had a better +holiday.",
    "Why doesn't the +fan turn?",
    "Didn't you get my +letter?",
    "They sent a +voucher instead of a -refund.",
    "Rather than -queue, we +left.",
    "It is not unusual to see +mice.",
    "I can't +recommend the +tour highly enough.",
    "I can't -recommend the tour. Enough said.",
    "They did not -speak enough -English.",
    "I would not -recommend it to +families.",
    "They have -dairy free +cakes.",
    "They sell +meat free of -hormones.",
    "-Smoker: no. +Diabetic: yes.",
    "+Order: no. 5512 was +late.",
    "She is the No. 1 +player.",
    "+Drawbacks: no -heated -pool.",
    "The +campus is completely -tobacco free.",
    "We booked a -pet free +cabin.",
    "They threw in the +sugar free.",
    "Is +breakfast free?",
    "The +bird was +set free.",
    "The +hotel gives +guests free +tea.",
    "The +result is far from -perfect.",
    "The +inn is far from +town.",
    "It is far from +good +shops.",
    "The +ride was anything but -smooth.",
    "I could hardly -breathe in the +lift.",
    "The insurer denied our +claim.",
    "We can hardly +wait.",
]


@pytest.mark.parametrize("marked", SENTENCES)
def test_scopes(marked, wordnet):
    marks = list(re.finditer(r"(?<!\S)[+-](?=\w)", marked))
    text = re.sub(r"(?<!\S)[+-](?=\w)", "", marked)
    starts = [mark.start() - earlier for earlier, mark in enumerate(marks)]
    negated = Outline(denials=denied_spans(tokenize(text), wordnet)).negated(starts)
    assert negated.tolist() == [mark[0] == "-" for mark in marks]


@pytest.mark.parametrize(
    "text", ["", "no", "not.", "- free", "free", "far from", "non", "was absent", ", no , , or and"]
)
def test_a_cue_with_nothing_to_deny(text, wordnet):
    assert denied_spans(tokenize(text), wordnet).tolist() == []


def test_a_subject_is_sought_only_near_its_cue(wordnet):
    text = "rats, " * 100_000 + "and mice were not found"
    assert text[denied_spans(tokenize(text), wordnet)[0] :] == "mice were not found"


def test_positions_count_words_and_not_marks():
    text = '"Well," she didn\'t pay 1,200 - the well-known fee.'
    starts = [text.index(word) for word in ["Well", "she", "pay", "the", "known", "fee"]]
    assert positions(word_starts(text), starts).tolist() == [0, 1, 3, 5, 7, 8]


def test_mentions_know_whether_they_are_denied(annotator):
    document = annotator.annotate("The kitchen had no oven, but it had a sink.")
    negated = {mention.text: mention.negated for mention in document.mentions}
    assert [negated[word] for word in ["kitchen", "oven", "sink"]] == [False, True, False]
