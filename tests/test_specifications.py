"""Blocks of labels and values, on small pages full of things that only look like them."""

import pytest

from annotator import load_ontology
from annotator.page import parse_html
from annotator.tables.specifications import specification_blocks
from annotator.tables.subjects import page_subject


def each(template, rows):
    return "".join(template.format(*row.split("|")) for row in rows)


MENU = "<div><ul>" + each("<li><a href=/>{}</a><span>{}</span></li>", ["Tents|14", "Stoves|9", "Maps|31", "Boots|8"])
MENU += "</ul></div>"
FILTERS = "<div><h3>Narrow down</h3><dl>"
FILTERS += (
    each("<dt>{}</dt><dd><input type=checkbox> {}</dd>", ["Colour|Red", "Size|2 m", "Brand|Alta"]) + "</dl></div>"
)
REVIEWS = "<div>" + each(
    "<div><p><b>By:</b> {}</p><p><b>Owned for:</b> {}</p><p><b>Verdict:</b> {}</p></div>",
    ["a walker|2 years|good", "a cook|1 week|poor", "a student|3 days|fair"],
)
REVIEWS += "</div>"
RELATED = "<div>" + each(
    "<div><div><a href=/p>{}</a></div><div>{}</div></div>", ["Peg set|$4.50", "Mallet|$9", "Lamp|$21.00", "Mat|$30"]
)
RELATED += "</div>"
HOURS = "<div>" + each(
    "<p>{}: {}</p>", ["Weekdays|9:00-18:00", "Saturday|9:00-14:00", "Sunday|closed", "Eve|9:00-12:00"]
)
HOURS += "</div>"
FAQ = "<dl>" + each("<dt>{}?</dt><dd>{}, as our help pages explain.</dd>", ["Is it safe|Yes", "Why|Because", "How|So"])
FAQ += "</dl>"
FOOTER = "<footer><p>Phone: 555 0100</p><p>Fax: 555 0101</p><p>VAT: 12345</p></footer>"

PAGES = {
    "shop, a table with sections": (
        "Ridge 2 Tent | Outdoor shop",
        """<h1>Ridge 2 Tent</h1><h2>Specifications</h2><table>
        <tr><th colspan=2>Size</th></tr><tr><th>Weight</th><td>2.1 kg</td></tr><tr><th>Porch</th><td></td></tr>
        <tr><th>Sleeps</th><td>2</td></tr><tr><th colspan=2>Fabric</th></tr><tr><th>Fly</th><td>Nylon</td></tr>
        <tr><th>Taped seams</th><td><img src=t.png alt=Yes></td></tr></table>""",
        "Ridge 2 Tent",
        ["Size/Weight=2.1 kg", "Size/Sleeps=2", "Fabric/Fly=Nylon", "Fabric/Taped seams=Yes"],
    ),
    "German shop, dl": (
        "Wasserkocher Brise 17 kaufen - Küchenladen",
        """<h1>Wasserkocher Brise 17</h1><h2>Technische Daten</h2><h3>Maße</h3>
        <dl><dt>Gewicht:</dt><dd>2,5 kg</dd><dt>Höhe:</dt><dd>24 cm</dd></dl><h3>Ausstattung</h3>
        <dl><dt>Farben:</dt><dd>Weiß</dd><dd>Rot</dd></dl>
        <h2>Versand</h2><dl><dt>Dauer:<dd>2 Tage<dt>Dienst:<dd>Post<dt>Ziel:<dd>EU</dl>""",
        "Wasserkocher Brise 17",
        ["Maße/Gewicht=2,5 kg", "Maße/Höhe=24 cm", "Ausstattung/Farben=Weiß; Rot"],
    ),
    "French shop, a list with colons": (
        "Librairie : Le Chemin du sel",
        """<h1>Le Chemin du sel</h1><ul><li>Éditeur&nbsp;: <a href=/e>Marée</a></li><li>Pages : 312</li>
        <li>Format : 14 x 21 cm</li><li>Langue : français</li></ul>""",
        "Le Chemin du sel",
        ["Éditeur=Marée", "Pages=312", "Format=14 x 21 cm", "Langue=français"],
    ),
    "Chinese catalogue, lines": (
        "盐路_书目网",
        """<h1>盐路</h1><div><span><span>作者</span>: <a href=/a>佚名</a></span><br><span>出版社:</span> 海潮<br>
        <span>页数:</span> 312<br>装帧：平装<br></div>""",
        "盐路",
        ["作者=佚名", "出版社=海潮", "页数=312", "装帧=平装"],
    ),
    "maker, rows of divs with meaningless classes": (
        "Lumo X2 Specifications | Lumo",
        """<h1>Lumo X2 Specifications</h1><div><div><div class=q>Sensor</div><div>
        <div><div class=a>Pixels</div><div class=b>24 MP</div></div>
        <div><div class=a>Sizes</div><div class=b>Large: 6000 px<br>Small: 3000 px</div></div></div></div>
        <div><div class=q>Body</div><div><div><div class=a>Weight</div><div class=b>410 g</div></div>
        <div><div class=a>Ports</div><div class=b><ul><li>USB</li><li>HDMI</li></ul></div></div></div></div></div>""",
        "Lumo X2",
        [
            "Sensor/Pixels=24 MP",
            "Sensor/Sizes=Large: 6000 px Small: 3000 px",
            "Body/Weight=410 g",
            "Body/Ports=USB; HDMI",
        ],
    ),
    "Spanish shop, a flat grid": (
        "Taladro Roca 500",
        "<h1>Ferretería</h1><h2>Taladro Roca 500</h2><div>"
        + each(
            "<div class=x>{}</div><div class=y>{}</div>", ["Potencia|500 W", "Peso|1,8 kg", "Cable|2 m", "Color|Azul"]
        )
        + "</div>",
        "Taladro Roca 500",
        ["Potencia=500 W", "Peso=1,8 kg", "Cable=2 m", "Color=Azul"],
    ),
    "wiki, an infobox": (
        "Lake Orrin - The free gazetteer",
        """<h1>Lake Orrin</h1><table><tr><th colspan=2>Lake Orrin</th></tr><tr><td colspan=2><img src=l.jpg></td></tr>
        <tr><th><a href=/t>Type</a></th><td><a href=/g>Glacial</a></td></tr>
        <tr><th>Area</th><td>12 km<sup>2</sup><sup><a href=#n1>[1]</a></sup></td></tr>
        <tr><th>Depth</th><td>80 m</td></tr></table><p>Note: the lake freezes in most winters.</p>""",
        "Lake Orrin",
        ["Type=Glacial", "Area=12 km2", "Depth=80 m"],
    ),
    "Japanese maker, two pairs to a row": (
        "炊飯器 K-5｜台所電機",
        """<h1>炊飯器 K-5</h1><table><tr><th>容量</th><td>1.0 L</td><th>質量</th><td>3.2 kg</td></tr>
        <tr><th>電源</th><td>100 V</td><th>色</th><td>白</td></tr></table>""",
        "炊飯器 K-5",
        ["容量=1.0 L", "質量=3.2 kg", "電源=100 V", "色=白"],
    ),
    "phone catalogue, sections beside their rows": (
        "Nimbus 4 - Full phone specifications",
        """<h1>Nimbus 4</h1><table><tr><th rowspan=2>Body</th><td class=t><a href=/g>Weight</a></td><td>170 g</td></tr>
        <tr><td class=t><a href=/g>SIM</a></td><td>Nano</td></tr></table>
        <table><tr><th rowspan=2>Display</th><td class=t><a href=/g>Size</a></td><td>6.1 inches</td></tr>
        <tr><td class=t><a href=/g>Type</a></td><td>OLED</td></tr></table>""",
        "Nimbus 4",
        ["Body/Weight=170 g", "Body/SIM=Nano", "Display/Size=6.1 inches", "Display/Type=OLED"],
    ),
    "Russian shop, spans, twice for two screens": (
        "Купить Чайник Заря 2 в магазине",
        "<h1>Чайник Заря 2</h1>"
        + 2
        * (
            "<section><h2>Характеристики</h2><ul>"
            + each("<li><span>{}</span><span>{}</span></li>", ["Объём|1,7 л", "Корпус|сталь", "Фильтр|есть"])
            + "</ul></section>"
        ),
        "Чайник Заря 2",
        ["Объём=1,7 л", "Корпус=сталь", "Фильтр=есть"],
    ),
    "old shop, tables within a layout": (
        "shop.example: Brass Sextant",
        """<table><tr><td>Welcome</td><td><font size=5>Brass Sextant</font><table>
        <tr><td><b>Feature</b></td><td></td><td><b>Value</b></td></tr>
        <tr><td><b>Radius</b></td><td>:</td><td>16 cm</td></tr><tr><td><b>Case</b></td><td>:</td><td>Oak</td></tr>
        <tr><td><b>Scope</b></td><td>:</td><td>4x</td></tr></table></td></tr></table>""",
        "Brass Sextant",
        ["Radius=16 cm", "Case=Oak", "Scope=4x"],
    ),
    "Dutch shop, a hidden tab, tooltips and related products with their own figures": (
        "Stadsfiets Duin | Fietsen",
        """<h1>Stadsfiets Duin</h1>
        <div hidden><dl><div><dt>Frame <span role=tooltip>De romp</span></dt><dd>Staal</dd></div>
        <div><dt>Wielmaat</dt><dd>28 inch</dd></div><div><dt>Remmen</dt><dd>Schijf</dd></div></dl></div><div>"""
        + each(
            "<div><h4>{}</h4><dl><dt>Frame</dt><dd>{}</dd><dt>Gewicht</dt><dd>{}</dd></dl></div>",
            ["Bos|Alu|14 kg", "Hei|Staal|17 kg", "Wad|Carbon|9 kg"],
        )
        + "</div>",
        "Stadsfiets Duin",
        ["Frame=Staal", "Wielmaat=28 inch", "Remmen=Schijf"],
    ),
    "maker, headings as labels in an accordion": (
        "Vega desk lamp",
        "<h1>Vega desk lamp</h1><details><summary>Details</summary>"
        + each("<div><h4>{}</h4><p>{}</p></div>", ["Height|45 cm", "Shade|Linen", "Bulb|E27"])
        + "</details><div>"
        + each("<div><h4>{}</h4><p>{}</p></div>", ["Free delivery|On all orders", "Easy returns|No questions asked"])
        + "</div>",
        "Vega desk lamp",
        ["Height=45 cm", "Shade=Linen", "Bulb=E27"],
    ),
}

COMPARISON = """<table><tr><td></td><th><a href=/1>Lumo X1</a> $499</th><th><img src=2.jpg alt="Lumo X2"></th></tr>
<tr><th colspan=3>Body</th></tr><tr><td>Weight</td><td>380 g</td><td>410 g</td></tr>
<tr><td>Screen</td><td>3 in</td><td>3.2 in</td></tr><tr><td>Sealed</td><td>No</td><td>Yes</td></tr>
<tr><td>Mount</td><td colspan=2>L</td></tr></table>"""


def furnished(title, content):
    return parse_html(f"<title>{title}</title>{MENU}{FILTERS}<main>{content}</main>{RELATED}{REVIEWS}{FAQ}{FOOTER}")


def stated(document, ontology=None):
    blocks = specification_blocks(document, ontology)
    return [f"{'/'.join(fact.path)}={fact.value}" for block in blocks for fact in block.facts]


@pytest.mark.parametrize("name", PAGES)
def test_a_page_gives_its_specifications_and_nothing_else(name):
    title, content, subject, facts = PAGES[name]
    document = furnished(title, content)
    assert stated(document) == facts
    assert {block.subject for block in specification_blocks(document)} == {subject}


@pytest.mark.parametrize("name", PAGES)
def test_places_lead_to_the_block_and_its_values(name):
    document = furnished(*PAGES[name][:2])
    for block in specification_blocks(document):
        (element,) = document.css(block.place)
        if block.index is not None:
            assert element.mem_id == document.css("table")[block.index].mem_id
        for fact in block.facts:
            assert fact.place.startswith(block.place)
            assert fact.value[:2] in document.css_first(fact.place).html


@pytest.mark.parametrize(
    "content",
    [
        "",
        HOURS,
        "<table><tr><th>Country<th>Capital" + each("<tr><th>{}<td>{}", ["Peru|Lima", "Mali|Bamako", "Fiji|Suva"]),
        "<table>" + each("<tr><th>{}<td>{}", ["North|120", "South|85", "East|97", "West|14"]),
        "<table><tr><th>Lens<th>Weight<th>Length"
        + each("<tr><td>{}<td>{} g<td>{} mm", ["Wide|300|60", "Tele|900|180", "Macro|450|95"]),
        "<table><tr><th><th>2023<th>2024" + each("<tr><td>{0}<td>1 {1}<td>2 {1}", ["Ore|t", "Gas|m3", "Power|GW"]),
        "<form>" + each("<p><label>{}:</label> <input> required</p>", ["Name", "Street", "Town"]) + "</form>",
        "<table><tr><th colspan=2>Hull<th colspan=2>Engine" + each("<tr><th>{0}<td>9 m<th>{0} rate<td>2 l", "ABC"),
        each(
            "<h2>{0}</h2><p>" + "Blurb. " * 50 + "<p>By: {0}<br>Size: {1} cm<br>Cover: soft {0}", ["A|1", "B|2", "C|3"]
        ),
        each("<p>{}: <a href=/>All</a> <a href=/>New</a> <a href=/>Old</a> more", ["Genre", "Region", "Era"]),
        "<div>" * 3000 + "Deep: down",
    ],
    ids=[
        "furniture",
        "hours",
        "titled columns",
        "one measure",
        "a list",
        "years",
        "a form",
        "tiers",
        "results",
        "facets",
        "deep nesting",
    ],
)
def test_other_things_are_no_specifications(content):
    assert stated(furnished("A page", content)) == []


def test_each_column_of_a_comparison_has_its_subject():
    (table,) = specification_blocks(furnished("Our cameras", COMPARISON))
    assert table.index == 0
    assert [
        (fact.subject, fact.path[1:], fact.value) for fact in table.facts if fact.path[-1] in ("Weight", "Mount")
    ] == [
        ("Lumo X1", ("Body", "Weight"), "380 g"),
        ("Lumo X1", ("Body", "Mount"), "L"),
        ("Lumo X2", ("Body", "Weight"), "410 g"),
        ("Lumo X2", ("Body", "Mount"), "L"),
    ]


def test_the_ontology_finds_a_block_that_nothing_else_marks():
    rows = each("<div><div>{}</div><div>{}</div></div>", ["Publisher|Tide Press", "Format|Paperback"])
    document = furnished("The Salt Road", f"<div>{rows}</div>")
    assert stated(document) == []
    assert stated(document, load_ontology("book")) == ["Publisher=Tide Press", "Format=Paperback"]


@pytest.mark.parametrize(
    ("html", "subject"),
    [
        ("<title>Big Shop - Ridge 2 Tent, green</title><h1>Big Shop</h1><h1>Ridge 2 Tent</h1>", "Ridge 2 Tent"),
        ("<title>Ridge 2 Tent | Shop</title><h1>Added to your basket</h1><h1>Sign in</h1>", "Ridge 2 Tent"),
        ("<title>Shop</title><meta property=og:title content='Ridge 2 Tent'>", "Ridge 2 Tent"),
        ("<title>Welcome</title><h1>Ridge 2 Tent</h1>", "Ridge 2 Tent"),
        ("<h1>Ridge 2<br>Tent</h1>", "Ridge 2 Tent"),
        ("<p>Nothing names this page.", None),
    ],
)
def test_the_subject(html, subject):
    assert page_subject(parse_html(html)) == subject


@pytest.mark.parametrize(
    ("holder", "row"),
    [
        ("ul", "<li><span><span>{} &rlm; : &lrm;</span> <span>{}</span></span></li>"),
        ("ul", "<li>{} – {}</li>"),
        ("ul", "<li>{} <span>{}</span></li>"),
        ("ul", "<li>{}<div>{}</div></li>"),
        ("p", "<b>{}</b> {}<br>"),
        ("p", "<b>{}:</b><br>{}<br>"),
        ("p", "<b>{}:</b> {} | "),
        ("p", "• {}: {}<br>"),
        ("div", "<span class=k>{}</span><span class=v>{}</span>"),
        ("div", "<div>{}</div><div>{}</div>"),
        ("div", "<h4>{}</h4><p>{}</p>"),
        ("div", "<div><div class=k><div>{}</div><button>i</button></div><div>{}</div></div>"),
        ("dl", "<dt>{}<div class=tooltip>" + "What this means. " * 5 + "</div><dd>{}"),
        ("table", "<tr><td>{}<td>{}<td><a href=#>?</a>"),
    ],
)
def test_ways_to_set_a_label_beside_a_value(holder, row):
    rows = ["Load|90 kg", "Finish|Oiled", "Legs|4", "Seat|40 cm"]
    document = furnished("Stool", f"<h2>Specifications</h2><{holder}>{each(row, rows)}</{holder}>")
    assert stated(document) == [row.replace("|", "=") for row in rows]


def test_common_labels_need_no_heading():
    rows = each("<li>{}: <a href=/>{}</a></li>", ["Brand|Alta", "Material|Oak", "Range|Fjord"])
    assert stated(furnished("Stool", f"<ul>{rows}</ul>")) == ["Brand=Alta", "Material=Oak", "Range=Fjord"]
