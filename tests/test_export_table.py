import io

import pytest
from rich.cells import cell_len

from annotator.export import write
from annotator.export.table import table_lines
from annotator.records import Item


def lines(result, width):
    return [text for text, _ in table_lines(result, width)]


def test_columns_are_the_concepts_present_in_the_ontologys_order(shop_result):
    expected = "title author publisher date price list_price isbn rating review_count availability description"
    assert lines(shop_result, 300)[1].split() == expected.split()


@pytest.mark.parametrize("width", [30, 60, 80, 120, 200])
def test_a_terminals_table_fits_and_shows_every_concept(shop_result, width):
    table = lines(shop_result, width)
    assert max(map(cell_len, table)) <= width
    for value in ("Salt", "Okafor", "2012-08", "12.50 USD", "0306406152", "4.5/5", "1,212", "A walk", "unlabelled"):
        assert value in "\n".join(table)


@pytest.mark.parametrize("width", [80, 200, None])
def test_wide_characters_keep_columns_in_line(shop_result, width):
    table = lines(shop_result, width)
    starts = {
        cell_len(line.partition(word)[0]) for word in ("date", "2012-08", "2008") for line in table if word in line
    }
    assert len(starts) == 1


def test_a_pipe_gets_whole_values_on_one_line_and_no_styles(shop_result):
    stream = io.BytesIO()
    write([shop_result], stream, "table")
    table = stream.getvalue().decode()
    [row] = [line for line in table.splitlines() if "The Salt Road" in line]
    assert "Ines Harlow; Tom Okafor" in row
    assert f"  description: {shop_result[0]['description']}\n" in table
    assert "unlabelled: Shelf mark: QA76" in table
    assert "\x1b" not in table


@pytest.mark.parametrize("width", [40, None])
def test_page_text_cannot_drive_the_terminal(result_of, width):
    text = "[red]a\x1b[2J\x9b\x07\r\u202eb"
    table = "".join(lines(result_of(Item("title", text, "body"), Item(None, text, "body"), source=text), width))
    assert table.isprintable()
    assert table.count("[red]a") == 3


def test_a_record_with_no_labels_still_has_a_row(result_of):
    assert lines(result_of(Item(None, "Odd", "body")), 80) == ["1 record (shop)", "1    unlabelled: Odd"]
