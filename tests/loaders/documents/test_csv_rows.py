import pytest

CLEAN = 'id,text,n\n007,"Café, then\nbank",1\n8,bat,\n'
FORMS = {
    "clean": CLEAN,
    "semicolons": 'id;text;n\n007;"Café, then\nbank";1\n8;bat;\n',
    "tabs": 'id\ttext\tn\n007\t"Café, then\nbank"\t1\n8\tbat\t\n',
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "utf-16": CLEAN.encode("utf-16"),
    "byte-order-mark": CLEAN.encode("utf-8-sig"),
    "old-mac": CLEAN.replace("\n", "\r"),
    "title": f'"Survey,\n2026"\nText\n\nFormat,text,1\n{CLEAN}',
    "separator-line": f"sep=,\n{CLEAN}",
    "empty-rows": CLEAN.replace("8,", ",,\n \n8,") + ",,\n",
    "spaces": 'ID , Text , n\n007 , "Café, then\nbank", 1\n8, bat ,\n',
    "trailing-separator": 'id,text,n,\n007,"Café, then\nbank",1,\n8,bat,,\n',
    "joined-files": CLEAN.replace("8,", "id,text,n\n8,"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_records(read, form):
    records, skipped = read("a.csv", FORMS[form])
    assert [(r.id, r.text, r.meta) for r in records] == [("007", "Café, then\nbank", {"n": "1"}), ("8", "bat", {})]
    assert not skipped


@pytest.mark.parametrize(
    ("content", "fields", "message"),
    [
        ("Survey\nid;body\n1;a, b, c\n2;d\n", {}, "The columns are: 'id', 'body'."),
        ("name,type,body\nx,text,hello\ny,image,\n", {}, "The columns are: 'name', 'type', 'body'."),
        ("id,type,body\n\n1,text,hello\n", {}, "The columns are: 'id', 'type', 'body'."),
        ("text,text\na,b\n", {}, "unclear"),
        ("id,text\n1,a\n", {"label": "topic"}, "no column 'topic'"),
        ("", {}, "empty"),
        ('""\n', {}, "empty"),
    ],
)
def test_an_unclear_table_is_refused_once(read, content, fields, message):
    records, [skipped] = read("a.csv", content, **fields)
    assert not records
    assert skipped.read_error
    assert message in skipped.reason


@pytest.mark.parametrize("bad", ["2,one, two,x", "2,short", '2,"never closed,x'])
def test_a_broken_row_is_named_and_its_neighbours_are_read(read, bad):
    records, [skipped] = read("a.csv", f'id,text,label\n1,"a\nb",x\n{bad}\n3,c,x\n4,"d",x\n')
    assert [record.id for record in records] == ["1", "3", "4"]
    assert skipped.where.endswith("line 4")


def test_quotes_in_unquoted_tsv_are_text(read):
    texts = ['"Hello," she said', '"Open', 'closed"', 'a 5" nail']
    records, skipped = read("a.tsv", "id\ttext\n" + "".join(f"{n}\t{text}\n" for n, text in enumerate(texts)))
    assert ([record.text for record in records], skipped) == (texts, [])


def test_commas_in_a_single_column_are_text(read):
    records, _ = read("a.csv", 'text\none, two\n"three, four"\ntext\n')
    assert [record.text for record in records] == ["one, two", "three, four", "text"]


def test_blank_and_repeated_column_names_lose_nothing(read):
    [record], _ = read("a.csv", ",text,note,note\n0,a,b,c\n")
    assert record.meta == {"column_1": "0", "note": "b", "note_4": "c"}


def test_an_empty_text_is_a_document_but_units_and_totals_are_not(read):
    records, skipped = read("a.csv", "id,text,weight\n,,kg\n1,,5\nTotal,,5\n")
    assert [(record.id, record.text) for record in records] == [("1", "")]
    assert [item.read_error for item in skipped] == [False, False]


@pytest.mark.parametrize(
    "content",
    [
        'id,text\n1,"an owl\n2,a vole\n3,a wing of 12"\n',
        'id;text;n\nR1;"an owl;x\nR2;a vole;y\n\nR3;a wing of 12";z\n',
        'text,who\n"an owl,ann\na vole,bob\na wing of 12",cy\n',
        'id, text\n1, "an owl\n2, a vole\n3, a wing of 12"\n',
    ],
)
def test_two_stray_quotes_do_not_swallow_the_rows_between(read, content):
    records, [skipped] = read("a.csv", content)
    assert [record.text for record in records] == ["a vole", 'a wing of 12"']
    assert skipped.where.endswith("line 2")
    assert skipped.read_error


@pytest.mark.parametrize(
    "text", ["Hi\nWell, no\nYes, fine", "Dear Ann\nIt cost 1,200", "Steps\n2, then go", "Hi\nBye,"]
)
@pytest.mark.parametrize("id", ["1", "ann"])
def test_a_text_of_several_lines_with_commas_is_one_text(read, id, text):
    [record], skipped = read("a.csv", f'id,text\n{id},"{text}"\n')
    assert (record.text, skipped) == (text, [])


@pytest.mark.parametrize(
    ("content", "lines"),
    [
        ("Owl survey\nExported,Monday\n1,an owl\n2,a vole\nid,text\n3,a rat\n", "34"),
        ("an owl\na vole\na mouse\n\ntext\na rat\n", "123"),
    ],
)
def test_data_above_the_header_is_reported(read, content, lines):
    [record], skipped = read("a.csv", content)
    assert record.text == "a rat"
    assert [(item.where[-1], item.read_error) for item in skipped] == [(line, True) for line in lines]


@pytest.mark.parametrize(
    "header",
    [
        'Who,Q1\nYour name,What did you see?\n"{""ImportId"":""QID7""}","{""ImportId"":""QID1_TEXT""}"\n',
        "ResponseId,Q1\nResponse ID,What did you see?\n",
        "Respondent ID,Q1\n,Open-Ended Response\n",
    ],
)
def test_the_further_headers_of_a_survey_export_are_not_documents(read, header):
    records, skipped = read("a.csv", f"{header}1,An owl.\n{header}2,A vole.\n", text="Q1")
    assert ([record.text for record in records], skipped) == (["An owl.", "A vole."], [])


def test_ticked_boxes_that_repeat_their_columns_are_not_a_header(read):
    assert len(read("a.csv", "Mail,Phone,Post,text\nMail,Phone,Post,An owl.\n")[0]) == 1
