"""A page's forms: what a browser would send, and what a reader would see."""

from pathlib import Path

import pytest

from annotator.page import read_page
from annotator.page.forms import read_forms

SAMPLES = Path(__file__).resolve().parent.parent / "docs" / "examples" / "cars" / "forms"
AWKWARD = {
    "forms between rows": """<table><form><tr><td><input name=a></td></tr></form><tr><td><input name=stray></td></tr>
        <form><tr><td><input name=b></td></tr></form></table>""",
    "a control moved before its table": "<table><form><input name=a><input type=hidden name=h><tr><td>x</table></form>",
    "closed by its parent": "<div><form><input name=a></div><input name=b></form><input name=stray>",
    "nested": "<form><input name=a><form><input name=b></form><input name=stray></form>",
    "ended early": "<form><div></form><input name=a></div><input name=stray>",
    "form attribute": """<input form=two name=a><form id=one><input form=two name=b><input form=none name=c>
        <input name=d></form><form id=two></form>""",
    "tags in text": """<form><!-- </form> --><script>"</form><input>"</script><textarea name=t>
        </form><input></textarea><input name=a value="<input></form>"></form>""",
    "defaults": """<form><input type=checkbox name=a checked><input type=RADIO name=b><input type=odd name=c>
        <select name=d><option disabled>x<option>  y  z </select><select name=e size=3><option>x</select>
        <select name=f><option selected>x<option selected value="">y</select>
        <select name=g multiple><option selected>x<option>y<option selected>z</select>
        <button name=h value=1>Go</button><button type=button>No</button></form>""",
    "disabled": """<form><fieldset disabled><legend><input name=a></legend><input name=b></fieldset>
        <select name=c><optgroup disabled><option>x</optgroup><option>y</select><input name=d disabled></form>""",
} | {path.name: path.read_text("utf-8") for path in sorted(SAMPLES.glob("*.html"))}
IN_BROWSER = """() => [...document.forms].map(form => [...document.querySelectorAll("input, select, textarea, button")]
    .filter(each => each.form === form)
    .map(each => [each.name, each.type.split("-")[0], each.value, !!each.checked, each.matches(":disabled"),
                  [...each.options ?? []].map(option => [option.value, option.selected])]))"""


def forms_in(html, url=None):
    return read_forms(read_page(html, url))


def test_fields_and_their_state_are_those_of_a_browser(browser):
    tab = browser.new_page()
    for name, html in AWKWARD.items():
        tab.set_content(html)
        ours = [
            [
                [f.name, f.type, f.value, f.checked, f.disabled, [[each.value, each.selected] for each in f.options]]
                for f in form.fields
            ]
            for form in forms_in(html)
        ]
        assert ours == tab.evaluate(IN_BROWSER), name
    tab.close()


def test_sloppy_tables_keep_their_forms_apart():
    forms = forms_in(AWKWARD["forms between rows"])
    assert [(form.index, [field.name for field in form.fields]) for form in forms] == [(0, ["a"]), (1, ["b"])]


def test_how_a_form_is_sent():
    html = """<base href="/shop/"><form></form><search><form action=" find " method=POST accept-charset=gbk
        enctype=MULTIPART/form-data><input type=image alt=Go name=go><input type=reset>
        <button formaction=all formmethod=get name=all>Show <b>all</b></button></form></search>"""
    plain, form = forms_in(html, "https://cars.example/start?x=1")
    assert (plain.action, plain.method) == ("https://cars.example/start?x=1", "get")
    assert plain.enctype == "application/x-www-form-urlencoded"
    assert (form.action, form.method, form.role) == ("https://cars.example/shop/find", "post", "search")
    assert (form.enctype, form.accept_charset) == ("multipart/form-data", "gbk")
    assert [(each.label, each.form_action, each.form_method) for each in form.buttons] == [
        ("Go", None, None),
        ("Show all", "https://cars.example/shop/all", "get"),
    ]


@pytest.mark.parametrize(
    ("markup", "labels"),
    [
        ("<input id=a> <label for=a>Make</label> <input> <label for=b hidden>Year</label><input id=b>", "Make||Year"),
        ("<label>Mileage <input> km</label>", "Mileage"),
        ("<label>Fuel <select><option>Petrol</select></label>", "Fuel"),
        ("<label for=missing>Make</label><input name=missing>", "Make"),
        ("Text <input aria-label=Make><i id=x>Year</i> other <input aria-labelledby=x>", "Make|Year"),
        ("<table><tr><td><b>Ma</b>ke:<td><input><tr><th>Year<td><input></table>", "Make:|Year"),
        ("<table><tr><td>Make<td>Year<tr><td><input><td><input></table>", "Make|Year"),
        ("Fill this in<br>Make <a href=/help>Help</a><span hidden>Required</span> <input>", "Make"),
        ("<div hidden><p>Make</p><input></div>", "Make"),
        ("<fieldset><legend>Make</legend><input></fieldset>", "Make"),
        ("<h2>Find a car</h2><input placeholder=Make><input title=Year>", "Make|Year"),
        ("Fuel: <input type=radio> Petrol <input type=radio> Diesel<br>Make <input>", "Petrol|Diesel|Make"),
        ("<p>Petrol <input type=radio> Diesel <input type=radio></p>", "Petrol|Diesel"),
        ("<table><tr><td><input type=checkbox><td>ABS<tr><td>Towbar<td><input type=checkbox></table>", "ABS|Towbar"),
        (f"<p>{'A long explanation. ' * 6}</p><input>", ""),
    ],
)
def test_the_label_that_a_reader_sees(markup, labels):
    [form] = forms_in(f"<p>Welcome</p><form>{markup}</form>")
    assert [field.label for field in form.fields] == labels.split("|")


def test_a_heading_and_a_unit():
    [form] = forms_in("<form><table><tr><td>Weight<td>from <input> kg</table></form>")
    caption = form.fields[0].caption
    assert (caption.heading, caption.label, caption.after) == ("Weight", "from", "kg")


def test_deep_and_empty_pages():
    assert forms_in("") == ()
    [form] = forms_in("<form>" + "<div>" * 3000 + "<input name=a placeholder=Make>")
    assert form.fields[0].label == "Make"
