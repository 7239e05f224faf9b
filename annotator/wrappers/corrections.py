"""An expert's correction of one value, carried to its slot on all the template's pages."""

from msgspec.structs import replace

from annotator.annotation.lexicon import lexicon_of
from annotator.ontology import load_ontology
from annotator.ontology.model import Ontology
from annotator.records import Item
from annotator.wrappers.changes import usual_of
from annotator.wrappers.induction import Example, Inducer
from annotator.wrappers.model import Rule, Wrapper, WrapperError
from annotator.wrappers.replay import Replay, read_facts


def corrected(
    wrapper: Wrapper,
    page_html: str,
    item_path: str,
    item_text: str,
    concept: str | None,
    ontology: Ontology | None = None,
) -> Wrapper:
    """The wrapper with this value's slot under `concept`, or unlabelled. Give `ontology` if a workspace extends it."""
    ontology = ontology or load_ontology(wrapper.ontology)
    known = {each.name: each for each in ontology.concepts}
    if concept is not None and concept not in known:
        raise WrapperError(f"{concept!r} is no concept of the {ontology.name} ontology")
    page, lexicon = read_facts(page_html), lexicon_of(ontology)
    replay = Replay(wrapper, page, ontology)
    sheet = replay.sheet
    cells = [cell for cell in (*sheet.cells.values(), *sheet.records) if cell[3] == item_path]
    cell = next((each for each in cells if item_text in sheet.text(each[1], each[2])), cells[0] if cells else None)
    if cell is None:
        raise WrapperError(f"{item_text!r} is in none of the records that the wrapper finds on this page")

    def gives(rule: Rule, name: str | None, clicked: bool) -> bool:
        return any(
            record == cell[0] and (not clicked or (text == item_text and _nested(path, item_path)))
            for record, text, path, *_ in replay.take((rule,), known.get(name or ""))
        )

    slots: dict[str | None, tuple[Rule, ...]] = {None: wrapper.unlabelled}
    slots.update(wrapper.concepts.items())
    moved = tuple(rule for name, rules in slots.items() for rule in rules if gives(rule, name, clicked=True))
    slots = {name: tuple(rule for rule in rules if rule not in moved) for name, rules in slots.items()}
    if not moved:
        records = replay.run().records
        taken = {((0, n), i.text) for n, record in enumerate(records) for i in record.items if i.concept}
        items = (i for record in records for i in record.items if (i.path, i.text) == (item_path, item_text))
        stated = (name for name, value in cell[4].attributes.items() if value == item_text)
        attribute = None if item_text in sheet.text(cell[1], cell[2]) else next(stated, None)
        example = Example((0, cell[0]), cell, next(items, Item(None, item_text, item_path, attribute)))
        moved = (_rule_for(example, Inducer([sheet], known.get(concept or ""), lexicon), taken),)
    others = slots.get(concept, ())
    if concept is not None and not known[concept].many:
        displaced = tuple(rule for rule in others if gives(rule, concept, clicked=False))
        others = tuple(rule for rule in others if rule not in displaced)
        slots[None] += displaced
    slots[concept] = tuple(dict.fromkeys(moved + others))
    concepts = {name: rules for name, rules in slots.items() if name and rules}
    edited = replace(wrapper, concepts=concepts, unlabelled=slots[None])
    usual = usual_of([Replay(edited, page, ontology).run()], lexicon)
    usual |= {name: each for name, each in wrapper.usual.items() if wrapper.concepts.get(name) == concepts.get(name)}
    return replace(edited, usual=usual)


def _nested(one: str, other: str) -> bool:
    return one.startswith(other) or other.startswith(one)


def _rule_for(example: Example, inducer: Inducer, taken: set[tuple[tuple[int, int], str]]) -> Rule:
    """The rule that gives the example, and as much as it can in other records that has no label yet."""
    scores = {}
    for rule, cost in inducer.proposals(example):
        if (example.place, example.item.text) in (values := inducer.values(rule)):
            reach = len({place for place, _ in values - taken}) - 2 * len(values & taken)
            beside = sum(place == example.place for place, _ in values) - 1
            scores[rule] = reach * 0.8 ** (cost + beside) if reach > 0 else reach - cost
    if not scores:
        raise WrapperError(f"no rule gives {example.item.text!r} from this page")
    return max(scores, key=scores.__getitem__)
