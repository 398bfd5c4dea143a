"""The library's cures name commands and options. These are the same cures for someone who has only the page.

A cure that is not listed is shown as the library gives it, so no message is ever left without one.
"""

import re

_REPLACING = "choose “Replace the stored ones”"
_IN_THE_PAGE = {
    # Reading and storing files
    r"Name the one with the \w+ in --\w+-field\.": "Rename one to that, or add the file alone and choose its column.",
    r", or use --\w+-field\.": ", and add the file again.",
    r"add --replace \(in Python, replace=True\)": _REPLACING,
    r" (Only under a name do|Machines share an input) .*?--source.*?\.": "",  # the cure follows
    r"ingest both through the folder above them": "add the folder that holds both",
    r"use another --collection": "use another collection",
    r"--label-from-folder\. Give that again.*": "its folder as its label. Add it again, with folders as labels.",
    r"It was stored with --.*": "It was stored with other columns or labels. Add it again with the same ones.",
    r"ingest the file again with --sync": "add the file again as a newer version",
    r"ingest it again with --field-type .*=dmy.*": "add the file again, and say whether the day or the month is first.",
    r"ingest it again with --field-type .*=decimal-point.*": (
        "save its numbers with no marks between the thousands, and add the file again as a newer version."
    ),
    r"ingest it again with --field-type .*": "save the whole column in one form, and add the file again.",
    # Searching and reading
    r"Take an id from `semgraph search`.*": "It may have been removed. Search for its words instead.",
    r"`semgraph names` lists the names\.": "The overview lists the names.",
    r"`semgraph concepts` lists what is mentioned\.": "The overview lists what is mentioned.",
    r"`semgraph senses [^`]*` lists (that|a) word's \w+\.": "Or type a plain word, which finds its own meaning.",
    r"`semgraph search` gives ids.*": "Open the graph from a document, a search or a topic.",
    r", or use `semgraph similar` .*": ".",
    r"Add some with `semgraph ingest`.*": "Choose “Add files” first.",
    # Topics
    r"`semgraph topic list` (shows|lists) .*": "Look under Topics, where you can also make one.",
    r" To keep it for documents that come later, add --allow-empty\.": "",
    r"define it anew with `semgraph topic add --replace`": "take that term out of it",
    r"Check --collection, or use `topic add`\.": "Make one first.",
    r"Give it a term with `semgraph topic add`\.": "Add a word to it.",
    r"Take the ids from `semgraph topic next`.*": "It may have been removed. Reload the page for the next one.",
    r"Mark them with: semgraph topic review .*": "Open the topic, and mark some at random.",
}


def for_the_page(message: str) -> str:
    for cure, instead in _IN_THE_PAGE.items():
        message = re.sub(cure, instead, message)
    return message
