"""The micro-grammars that read a table's values."""

import pytest

from annotator.values import Locale
from annotator.values.grammars import Dimensions, Enumeration, Quantity, Range, parse_values

CASES = {
    "35,450": Quantity(35450),
    "1 234,5": Quantity(1234.5),
    "−3.2": Quantity(-3.2),
    ".5 in": Quantity(0.5, "in"),
    "2,5 kg": Quantity(2.5, "kg"),
    "1.234,5 kg": Quantity(1234.5, "kg"),
    "５００ｇ": Quantity(500, "ｇ"),
    "5 MP": Quantity(5, "MP"),
    "12.5%": Quantity(12.5, "%"),
    '2.7"': Quantity(2.7, '"'),
    "77 m²": Quantity(77, "m²"),
    "120 km/h": Quantity(120, "km/h"),
    "1/4000 s": Quantity(0.00025, "s"),
    "f/2.8": Quantity(2.8, "f"),
    "3x": Quantity(3, "x"),
    "Approx. 450 g (1 lb)": Quantity(450, "g"),
    "约450克": Quantity(450, "克"),
    "€18": Quantity(18, currency="EUR"),
    "19,99 €": Quantity(19.99, currency="EUR"),
    "£1.2M": Quantity(1_200_000, currency="GBP"),
    "ISO 100–3200": Range(100, 3200, "ISO"),
    "ISO 100 - ISO 3200": Range(100, 3200, "ISO"),
    "24-120mm": Range(24, 120, "mm"),
    "f/3.5–5.6": Range(3.5, 5.6, "f"),
    "F2.8-F4": Range(2.8, 4, "f"),
    "-10 to +40 °C": Range(-10, 40, "°C"),
    "-20 – -5 °C": Range(-20, -5, "°C"),
    "1,5 bis 2,5 kg": Range(1.5, 2.5, "kg"),
    "30 s – 1/4000 s": Range(0.00025, 30, "s"),
    "1/4000 to 30 s": Range(0.00025, 30, "s"),
    "£10–£20": Range(10, 20, currency="GBP"),
    "100～6400": Range(100, 6400),
    "2048 × 1536": Dimensions((2048, 1536)),
    "1920x1080 pixels": Dimensions((1920, 1080), "pixels"),
    "12,8 x 8,6 x 6,1 cm": Dimensions((12.8, 8.6, 6.1), "cm"),
    "36mm x 24mm": Dimensions((36, 24), "mm"),
    '5" x 7"': Dimensions((5, 7), '"'),
    "128 × 86 × 61 mm (5 × 3.4 × 2.4 in)": Dimensions((128, 86, 61), "mm"),
    "JPEG, RAW, TIFF": Enumeration(("JPEG", "RAW", "TIFF")),
    "SD / SDHC": Enumeration(("SD", "SDHC")),
    "自动、日光、阴天": Enumeration(("自动", "日光", "阴天")),
    "RAW (12, 14 bit); JPEG": Enumeration(("RAW (12, 14 bit)", "JPEG")),
    "Auto, 100, 200": Enumeration(("Auto", Quantity(100), Quantity(200))),
    "2048 × 1536, 640 × 480": Enumeration((Dimensions((2048, 1536)), Dimensions((640, 480)))),
}
NO_GRAMMAR = [
    *("", "Yes", "n/a", "-", "007", "1.2.3", "3rd", "USB 2.0", "A4", "4/5", "16:9", "3-1", "2019-20", "2019-05-04"),
    *("May 4, 2019", "4 May", "555-0142", "5 cm - 2 m", "2 m x 30 cm", "2 x AA", "9" * 500, "1/0 s"),
    *("Madrid, Spain", "Tue, 9 Jan 2007, 15:00 GMT", "6 x 28g"),
    "Small, but it takes pictures that are as good as any",
]


@pytest.mark.parametrize("text", CASES)
def test_a_value_is_read(text):
    assert parse_values([text])[text] == CASES[text]


@pytest.mark.parametrize("text", NO_GRAMMAR, ids=lambda text: text[:20])
def test_what_no_grammar_takes_whole_stays_text(text):
    assert parse_values([text]) == {text: None}


@pytest.mark.parametrize(("other", "value"), [("2,5 kg", 1.85), ("2.5 kg", 1850), ("3 kg", 1850), ("01.02.2020", 1850)])
def test_the_tables_other_values_settle_the_decimal_mark(other, value):
    assert parse_values(["1,850 kg", other])["1,850 kg"] == Quantity(value, "kg")


def test_the_page_settles_a_shared_currency_sign():
    assert parse_values(["$5"], Locale("en", "shop.example.ca"))["$5"] == Quantity(5, currency="CAD")


def test_myriads_are_part_of_the_number():
    parsed = parse_values(["4500万", "2420.5万像素", "1.2亿"])
    assert [(each.value, each.unit) for each in parsed.values()] == [
        (45_000_000, None),
        (24_205_000, "像素"),
        (120_000_000, None),
    ]
