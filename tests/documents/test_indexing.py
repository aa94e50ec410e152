"""Files as people save them, and the index's life."""

import io
import random
import sys
import zipfile
from unittest.mock import Mock

import boto3
import docx
import openpyxl
import pypdfium2
import pytest
from moto import mock_aws

from scripts.bench.annual_report import annual_report
from tool_receipts.documents.embedded.function import DocumentsFunction
from tool_receipts.documents.embedded.index import Mirror
from tool_receipts.errors import RequestError
from tool_receipts.runtime import aws
from tool_receipts_local.indexing import run_index
from tool_receipts_local.indexing.extract import entries_of
from tool_receipts_local.indexing.publishing import publish
from tool_receipts_local.indexing.readers.delimited import read_csv
from tool_receipts_local.indexing.readers.plain import read_text
from tool_receipts_local.office import UnreadableError

CSV = '项目,2025年,2024年\n营业收入（万元）,"1,286.50",1094.25\n'
ROWS = [["项目", "2025年", "2024年"], ["营业收入", "1,286.50", "1,094.25"]]
HTML_TABLE = "<table>" + "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in ROWS) + "</table>"
QUESTION = "2025年营收是多少"


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def workbook(rows, number_format="#,##0.00"):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.active.cell(len(rows), 2).number_format = number_format
    return saved(book)


def word_file():
    document = docx.Document()
    document.add_heading("合并利润表", 2)
    document.add_paragraph("单位：万元")
    table = document.add_table(3, 3)
    table.cell(0, 1).merge(table.cell(0, 2)).text = "金额"
    for row, texts in zip(table.rows[1:], ROWS, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    return saved(document)


FORMS = {
    "plain.csv": CSV,
    "gb18030.csv": CSV.encode("gb18030"),
    "excel.csv": CSV.replace("\n", "\r\n").encode("utf-8-sig"),
    "unicode.tsv": "项目\t2025年\n营业收入（万元）\t1286.5\n".encode("utf-16"),
    "titled.csv": f"利润表,,\n,,\n{CSV}\n\n",
    "european.csv": "项目;2025年;2024年\n营业收入（万元）;1.286,50;1.094\n",
    "reordered.csv": "2025年,项目,2024年\n1286.5,营业收入（万元）,1094\n",
    "years in rows.csv": "年份,营业收入（万元）,净利润（万元）\n2024,1094,90\n2025,1286.5,95\n",
    "serial dates.csv": "日期,营业收入（万元）\n45657,2010\n46022,1286.5\n",
    "long.csv": "年份,指标,数值,单位\n2025,营业收入,1286.5,万元\n2025,员工人数,300,人\n",
    "book.xlsx": workbook([["单位：万元"], ["项目", 2025, 2024], ["营业收入", 1286.5, 1094.25]]),
    "report.docx": word_file(),
    "page.html": f'<meta charset="gb2312"><script>var 营收=1</script><p>单位：万元</p>{HTML_TABLE}'.encode("gb18030"),
    "converted.md": f"单位：万元\n\n{HTML_TABLE}\n",
    "bold.md": "单位：万元\n\n项目 | 2025年\n--- | ---:\n**营业收入** | **1,286.50**\n",
    "broken.md": "单位：万元\n\n|项目|2025年|\n|-|-|\n|利息|3.00|\n\n第 7 页\n\n|营业收入|1,286.50|\n|净利润|95.00|\n",
    "aligned.txt": "单位：万元\n项目      2025年     2024年\n营业收入  1,286.50   1,094.25\n",
}


@pytest.mark.parametrize("name", FORMS)
def test_each_form_gives_the_same_figure(library, name):
    figure = library({name: FORMS[name]}).ask(QUESTION)["citations"][0]["figure"]
    assert (float(figure["value"]), figure["multiplier"], figure["currency"]) == (1286.5, "10000", "CNY")


def test_an_amount_that_looks_like_a_year_is_an_amount(library):
    world = library({"a.csv": "地区,2025年,2024年\n华东,3100,2900\n华南,2010,1995\n"})
    assert world.ask("华南2024年是多少")["citations"][0]["figure"]["value"] == "1995"


def test_a_per_cent_in_a_workbook_is_shown_as_it_is_formatted(library):
    world = library({"a.xlsx": workbook([["项目", "2025年"], ["毛利率", 0.411]], "0.0%")})
    assert "41.1%" in world.ask("2025年毛利率是多少")["answer"]


def test_one_euro_sign_does_not_make_utf_8_something_else(library):
    world = library({"a.md": "| Net financing costs | 2019 |\n| --- | --- |\n| | €m |\n| Investment income | 433 |\n"})
    assert "433 million EUR" in world.ask("What was investment income in 2019?")["answer"]


def test_a_page_that_is_stored_on_its_side_is_read_upright(library):
    report = annual_report("甲岭科技股份有限公司", "甲岭科技", pages=8)
    source, turned = pypdfium2.PdfDocument(report.pdf), pypdfium2.PdfDocument.new()
    for number in range(len(source)):
        drawing = source.page_as_xobject(number, turned).as_pageobject()
        drawing.transform(pypdfium2.PdfMatrix(0, 1, -1, 0, 842, 0))
        page = turned.new_page(842, 595)
        page.insert_obj(drawing)
        page.gen_content()
        page.set_rotation(90)
    figure = library({"a.pdf": saved(turned)}).ask(QUESTION)["citations"][0]["figure"]
    assert figure["printed"] == report.facts["合并利润表 其中：营业收入"].values[0]


def blank_pdf(pages):
    document = pypdfium2.PdfDocument.new()
    for _ in range(pages):
        document.new_page(100, 100)
    return saved(document)


def swollen_workbook():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as package:
        package.writestr("xl/worksheets/sheet1.xml", bytes(101 << 20))
    return file.getvalue()


def test_each_file_that_cannot_be_read_is_named_and_the_rest_are_indexed(library, capsys):
    bad = {
        "scan.pdf": (blank_pdf(1), "run OCR"),
        "long.pdf": (blank_pdf(2001), "2,000 pages"),
        "cut.pdf": (b"%PDF-1.7 1 0 obj", "damaged"),
        "cut.xlsx": (FORMS["book.xlsx"][:200], "damaged"),
        "swollen.xlsx": (swollen_workbook(), "100 MB"),
        "huge.txt": (bytes(21 << 20), "20 MB"),
        "many.csv": ("a,1\n" * 100_002, "100,000 rows"),
        "binary.txt": (bytes(range(256)) * 3 + bytes(99), "not text"),
        "empty.md": ("", "no text"),
        "notes.doc": ("x", "kind"),
    }
    world = library({"good.csv": CSV, ".hidden": "x", "~$lock.xlsx": "x", **{name: bad[name][0] for name in bad}})
    run_index(library.folder, world.index)
    out, err = capsys.readouterr()
    reasons = dict(line.removeprefix("Could not read ").split(": ", 1) for line in err.splitlines())
    assert {name: bad[name][1] in reason for name, reason in reasons.items()} == dict.fromkeys(bad, True)
    assert out.startswith("Indexed 1 file (0 read, 1 unchanged, 10 left out)")
    assert world.ask(QUESTION)["status"] == "answered"


def test_only_changed_files_are_read_again_and_a_running_stack_sees_them(library):
    world = library({"a.csv": CSV, "b.md": "公司的主要产品是仪器。", "c.md": "公司的总部位于海边。"})
    assert "1,286.50" in world.ask(QUESTION)["answer"]
    (library.folder / "c.md").unlink()
    for figure in ("7,000.00", "8,000.00"):
        library({"a.csv": CSV.replace("1,286.50", figure)})
    assert (world.report.read, world.report.unchanged) == (1, 1)
    assert "8,000.00" in world.ask(QUESTION)["answer"]
    assert world.ask("公司的总部位于哪里")["status"] == "not_found"
    assert [len(list((world.index / name).iterdir())) for name in ("versions", "extracts")] == [2, 2]


def test_a_run_that_fails_leaves_the_index_as_it_was(library, tmp_path, monkeypatch):
    world = library({"a.csv": CSV})
    (tmp_path / "nothing").mkdir()
    for folder, cause in ((tmp_path / "nothing", "no document"), (tmp_path / "missing", "not a folder")):
        with pytest.raises(RequestError, match=cause):
            run_index(folder, world.index)
    (library.folder / "a.csv").write_text(CSV.replace("1,286.50", "9.00"), "utf-8")

    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("tool_receipts_local.indexing.versions._fill", full)
    with pytest.raises(RequestError, match="No space left"):
        run_index(library.folder, world.index)
    assert "1,286.50" in world.ask(QUESTION)["answer"]


def test_a_missing_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.delitem(sys.modules, "tool_receipts_local.indexing.builder")
    monkeypatch.setitem(sys.modules, "filelock", None)
    with pytest.raises(RequestError, match=r"\[documents\]"):
        run_index(tmp_path, tmp_path / "index")


@mock_aws
def test_the_function_picks_up_each_published_version(library, tmp_path):
    aws.client.cache_clear()
    s3, now = boto3.client("s3"), [0]
    s3.create_bucket(Bucket="indexes")
    function = DocumentsFunction(tmp_path / "copy", Mock(), Mirror("indexes", tmp_path / "copy", lambda: now[0]))

    def printed_after(seconds):
        now[0] += seconds
        citations = function({"question": QUESTION, "route": "table", "today": "2027-01-04"}, None)["citations"]
        return citations and citations[0]["figure"]["printed"]

    assert printed_after(0) == []
    publish(library({"a.csv": CSV}).index, "indexes")
    assert printed_after(1) == "1,286.50"
    index = library({"a.csv": CSV.replace("1,286.50", "7,000.00")}).index
    publish(index, "indexes")
    assert [printed_after(1), printed_after(60)] == ["1,286.50", "7,000.00"]
    s3.delete_object(Bucket="indexes", Key=f"index/{next((tmp_path / 'copy/versions').iterdir()).name}.zip")
    overtaken = DocumentsFunction(tmp_path / "late", Mock(), Mirror("indexes", tmp_path / "late"))
    assert overtaken({"question": QUESTION, "today": "2027-01-04"}, None)["code"] == "bad_index"
    s3.delete_object(Bucket="indexes", Key="index/current.json")
    assert printed_after(60) == "7,000.00"
    with pytest.raises(RequestError, match="NoSuchBucket"):
        publish(index, "another")
    unreachable = DocumentsFunction(tmp_path / "other", Mock(), Mirror("another", tmp_path / "other"))
    assert unreachable({"question": QUESTION, "today": "2027-01-04"}, None)["code"] == "bad_index"
    aws.client.cache_clear()


@pytest.mark.parametrize("read", [read_text, read_csv])
def test_whatever_the_text_every_quote_stands_at_its_offset(read):
    chance = random.Random(3)
    pieces = [
        *"||,,\t\n\n\n",
        "\r\n",
        "  ",
        "# ",
        "2024",
        "本期",
        "单位：万元",
        "营业收入",
        "1,234.5",
        "(7)",
        "3亿元",
        "。",
        "%",
        "合计",
        '"',
        "---",
        "附注",
    ]
    for _ in range(400):
        text = "".join(chance.choices(pieces, k=chance.randrange(1, 50)))
        try:
            entries = entries_of("a", read(text.encode()), "0" * 64)
        except UnreadableError as error:
            assert "quote that is not closed" in str(error)
            continue
        for part, _, _, record in entries:
            if part == "rows":
                placed = [(record.start, record.quote), *((cell.start, cell.printed) for cell in record.cells)]
            else:
                placed = record.sentences if part == "passages" else [(block.start, block.text) for block in record]
            for start, quote in placed:
                assert text[start : start + len(quote)] == quote


def test_indexing_again_mends_a_damaged_index(library):
    world = library({"a.csv": CSV})
    for path in world.index.rglob("*"):
        if path.is_file():
            path.write_bytes(b"cut")
    assert library({}).report.read == 1
    assert "1,286.50" in world.ask(QUESTION)["answer"]


def test_damage_that_shows_only_in_a_search_is_unavailable(library):
    world = library({"a.csv": CSV})
    for store in world.index.rglob("*.store"):
        content = store.read_bytes()
        store.write_bytes(bytes(40) + content[40:])
    assert world.ask(QUESTION)["status"] == "unavailable"
