import pytest


def test_html_becomes_blocks_of_what_a_reader_sees(read):
    page = """<html><head><meta charset="iso-8859-5"><title>Bats &amp;
        birds</title><style>p {}</style><script>if (a < b) x("<p>no")</script></head>
        <body><nav><a>Home</a></nav><h1>Night</h1><!-- no --><p>The <b>b</b>at
        flew&nbsp;to the caf&eacute;.<br>It cost £5.<p>Next<svg><title>no</title></svg> one
        <table><tr><td>river<td>bank</table><ul><li>owl<li>moth</ul></body></html> late"""
    [record], _ = read("a.html", page.encode("cp1252"))
    blocks = ["Night", "The bat flew to the café.\nIt cost £5.", "Next one", "river", "bank", "owl", "moth", "late"]
    assert (record.text.split("\n\n"), record.title) == (blocks, "Bats & birds")


@pytest.mark.parametrize(
    ("page", "text", "title"), [("", "", None), (" <!-- -->", "", None), ("<h1>Bats</h1>fly", "Bats\n\nfly", "Bats")]
)
def test_html_may_be_a_fragment(read, page, text, title):
    [record], _ = read("a.htm", page)
    assert (record.text, record.title) == (text, title)


@pytest.mark.parametrize(
    "furniture",
    [
        "<nav><div>Start</nav>",
        "<header><a href=/>Owl Trust</a></header>",
        "<aside>Top stories</aside><footer>All rights kept</footer>",
        "<div role=dialog>Join us!</div><button>Close</button>",
        "<div class='cookie-notice'>We keep cookies so that this site can remember you. Agree?</div>",
        "<div id=left-sidebar>Archive</div><ul class='main-menu'><li><a href=a>Start</a></ul>",
        "<p hidden>Oops<p style='color: red; DISPLAY : none'>Oops</p><span class=sr-only>Oops</span>",
        "<style>.a, #b {display: none}</style><p class='x a'>Oops<p id=b>Oops</p><noscript>Oops</noscript>",
    ],
)
@pytest.mark.parametrize("wrapper", ["main", "div class=has-sidebar"])
def test_furniture_and_hidden_text_are_left_out(read, furniture, wrapper):
    [record], skipped = read("a.html", f"<body>{furniture}<{wrapper}><p>An owl <i hidden>never </i>hunts.")
    assert (record.text, skipped) == ("An owl hunts.", [])


@pytest.mark.parametrize(
    "page",
    [
        "<nav><a href=a>Owl pie</a></nav>",
        "<main></main><p>Owl pie",
        "<div style='display:none'>Owl pie</div>",
        "<div hidden><main>Owl pie</main></div>Loading",
        "<ul class=menu><li>Owl pie</ul><footer>Call us</footer>",
        "<style>@media print {.a {display: none}}</style><p class=a>Owl pie<footer>Call us",
        "<p class='hidden md:block'>Owl pie<footer>Call us",
        "<article><footer>Owl pie</footer></article><footer>Call us",
    ],
)
def test_content_that_looks_like_furniture_is_kept(read, page):
    assert read("a.html", page)[0][0].text == "Owl pie"


def test_an_article_with_no_markers_loses_what_is_around_it_and_nothing_within(read):
    paragraphs = [
        f"In week {n} the barn owls hunted along the river bank, and fed their chicks well." for n in range(9)
    ]
    first, *rest = (f"<p>{paragraph}</p>" for paragraph in paragraphs)
    article = f"<h1>Owls</h1>{first}<ul><li><a href=c>Our count</a></ul>{''.join(rest)}"
    links = "<div><a href=a>Start</a> <a href=b>Shop</a></div>"
    [record], _ = read("a.html", f"<html><body>{links}<div>{article}</div>{links}</body></html>")
    assert record.text.split("\n\n") == ["Owls", paragraphs[0], "Our count", *paragraphs[1:]]


def test_a_listing_is_kept_whole(read):
    items = [f"Owl count number {number}" for number in range(60)]
    listing = "".join(f"<li><a href={number}>{item}</a>" for number, item in enumerate(items))
    [record], _ = read("a.html", f"<html><body><p>These are all of our counts.</p><ul>{listing}</ul>")
    assert record.text.split("\n\n") == ["These are all of our counts.", *items]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<a href=1>pea</a><a href=2>cock</a>", "pea cock"),
        ("<span>voles</span><span>shrews</span><b>Price:</b><i>low</i>", "voles shrews Price: low"),
        ("<span>W</span><span>rens</span> <b>ter</b><b>ritory</b> H<sub>2</sub>O", "Wrens territory H2O"),
        ("voles<sup><a href=#n>12</a></sup> on the 1<sup>st</sup>, mice<sup>a</sup>", "voles¹² on the 1st, mice a"),
    ],
)
@pytest.mark.downloads
def test_elements_that_touch_neither_glue_words_nor_split_them(read, markup, text):
    assert read("a.html", markup)[0][0].text == text


def test_a_page_that_a_script_fills_in_is_reported(read):
    _, [skipped] = read("a.html", "<div id=root></div><script src=app.js></script>")
    assert "script" in skipped.reason


def test_items_named_like_furniture_are_kept_if_they_make_up_the_page(read):
    adverts = [f"Post {number}: we need a keeper for our owls." for number in range(12)]
    page = "<h1>Jobs</h1>" + "".join(f"<div class=job-advert>{advert}</div>" for advert in adverts)
    assert read("a.html", page)[0][0].text.split("\n\n") == ["Jobs", *adverts]


def test_folded_answers_are_read_but_not_a_folded_menu(read):
    page = """<button aria-expanded=false aria-controls=m></button><div id=m hidden>Shop</div>
        <h3><button aria-controls=a>Do owls bite?</button></h3><div id=a hidden>Seldom.</div>"""
    assert read("a.html", page)[0][0].text == "Do owls bite?\n\nSeldom."


def test_a_manual_keeps_its_warnings_and_sections_named_like_furniture(read):
    page = """<main><section id=cookies><h2>Cookies<a href=#cookies>¶</a></h2><p>They expire.</section>
        <h2 id=page-footer>Page footer</h2><aside class='admonition warning'>Share none.</aside>
        <div><span>Advertisement</span></div><div id=cookies>Accept all?</div></main>"""
    assert read("a.html", page)[0][0].text.split("\n\n") == ["Cookies", "They expire.", "Page footer", "Share none."]


@pytest.mark.parametrize("opening", ["<h2><a href=t>Nest box</a></h2>", "<h1>Shop</h1><a href=p><h2>Nest box</h2></a>"])
def test_the_heading_of_a_thread_or_a_first_product_is_kept(read, opening):
    posts = "".join(f"<p>In week {n} the barn owls hunted by the river, and fed their chicks well." for n in range(9))
    [record], _ = read("a.html", f"<html><body>{opening}<div>{posts}</div>")
    assert "Nest box\n\nIn week 0" in record.text


def test_an_old_price_and_a_new_one_stay_apart(read):
    assert read("a.html", "<del>£3</del><ins>£2</ins>")[0][0].text == "£3 £2"
