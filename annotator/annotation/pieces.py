"""Give each value of a record the describing text that stands beside it."""

from collections import Counter
from collections.abc import Sequence

from annotator.annotation.contexts import BOLD, CONTROL, LINK, TERM
from annotator.annotation.lexicon import NO_MEANING, Concepts, Lexicon, is_unspaced
from annotator.annotation.runs import Run
from annotator.annotation.segments import TYPES_OF, Cutter, Role, Segment
from annotator.ontology.model import Phrase, ValueType
from annotator.values import Kind

_LIST_JOINTS = frozenset({"", ",", ";", "、", "，", "；", "/", "／", "&", "·", "•", ".,", ", &"})
_NUMERIC = (Kind.NUMBER, Kind.YEAR, Kind.MONEY, Kind.PERCENT, Kind.RATING)


class Piece:
    """One value of a record, before it has a concept."""

    __slots__ = (
        "continues", "following", "index", "joint", "kind", "label", "mark", "overlaps", "previous", "run", "scope",
        "segment", "text",
    )  # fmt: skip

    def __init__(self, run: Run, segment: Segment) -> None:
        self.run = run
        self.segment = segment
        self.text = segment.text
        self.kind = segment.kind
        self.label: Segment | None = None
        self.mark: Segment | None = None
        self.scope: Concepts = ()  # what a label earlier on its line names
        self.joint = ""  # what parts it from the piece before, on its line
        self.continues = False  # it goes on with a list that the piece before is in
        self.overlaps: Sequence[Piece] = ()  # other readings of the same text
        self.previous: Piece | None = None
        self.following: Piece | None = None
        self.index = 0

    def __repr__(self) -> str:
        return f"Piece({self.text!r})"


class PieceReader:
    """Reads the pieces of one list's records."""

    def __init__(self, records: Sequence[Sequence[Run]], cutter: Cutter, lexicon: Lexicon) -> None:
        self._cutter, self._lexicon = cutter, lexicon
        self._headers: dict[str, Segment] = {}
        sample = records[:40]
        self._size = len(sample)
        self._texts = Counter([run.text for runs in sample for run in runs])
        self._unknown_labels: Counter[str] = Counter()
        for text, count in self._texts.items():
            if ":" in text or "：" in text:
                for segment in cutter.cut(text):
                    if segment.role is Role.LABEL and not segment.exact:
                        self._unknown_labels[segment.text] += count

    def read(self, runs: Sequence[Run], title: Piece | None) -> list[Piece]:
        pieces: list[Piece] = []
        label: Segment | None = None
        scope: Concepts = ()
        last: Piece | None = None  # the latest piece of this line
        line, header, joint = -1, None, ""
        for index, run in enumerate(runs):
            if run.line != line:
                line, last, joint, scope = run.line, None, "", ()
            if run.header != header:
                header = run.header
                label = self.header_label(header) if header else None
            if title is not None and run is title.run:
                pieces.append(last := title)
                label, scope, joint = None, (), ""
                continue
            segments = self._cutter.cut(run.text)
            if len(segments) == 1 and self._is_bare_label(segments[0], runs, index):
                label = Segment(Role.LABEL, segments[0].text, 0, len(run.text))
                continue
            position, first = 0, len(pieces)
            for segment in segments:
                joint += run.text[position : segment.start]
                position, role = segment.end, segment.role
                if role is Role.WORD:
                    segment = self._resolve(segment, run, last or _neighbour(pieces, run), runs[index + 1 : index + 2])
                    role = segment.role
                if role is Role.LABEL and not segment.exact and not self._is_label(segment, run):
                    role, position = Role.VALUE, segment.start + len(segment.text)
                    segment = self._cutter.whole(segment.text)._replace(start=segment.start, end=position)
                if role is Role.LABEL:
                    label, joint = segment, "label"
                elif role is Role.MARK:
                    if marked := last or _neighbour(pieces, run):
                        _mark(marked, segment, run)
                    scope, joint = (), "mark"
                elif role is Role.VALUE:
                    piece = Piece(run, segment)
                    piece.joint, joint = joint.strip(), ""
                    if label is not None:
                        piece.label, scope = label, label.concepts
                        label = label if run.attribute and run.header is None else None
                    else:
                        piece.scope = scope or (self.header_label(header).concepts if header else ())
                        if pieces and segment.kind is None:
                            self._continue(piece, pieces[-1])
                    pieces.append(last := piece)
            joint += run.text[position:]
            if not segments and label is not None and len(run.text) > 2 and not run.attribute:
                label = None  # its value is a placeholder
            if len(pieces) - first > 1 and len(run.text) > 25:
                self._add_whole(pieces, first, run)
        return _linked(pieces)

    def header_label(self, header: str) -> Segment:
        if (label := self._headers.get(header)) is None:
            concepts = self._lexicon.lookup(header).label
            inside = tuple(concept for hit in self._cutter.whole(header).hits for concept in hit[2].label)
            label = self._headers[header] = Segment(Role.LABEL, header, 0, 0, None, concepts or inside, bool(concepts))
        return label

    def _is_label(self, segment: Segment, run: Run) -> bool:
        """Words before a colon are a label if they recur, or are set apart as one."""
        count = self._unknown_labels[segment.text]
        alone = segment.start == 0 and segment.end >= len(run.text) - 1
        if self._lexicon.is_place(segment.text):
            return False
        if alone and run.context.flags & (BOLD | TERM) and not run.context.flags & LINK:
            return True
        if segment.concepts:
            return alone or count > 1 or self._size < 3
        return (count > 1 and (alone or count * 5 >= self._size) and not run.context.flags & LINK) or (self._size == 1 and segment.start == 0)

    def _is_bare_label(self, segment: Segment, runs: Sequence[Run], index: int) -> bool:
        """An unknown label with no colon: in an element for labels, or the same words before changing values."""
        run = runs[index]
        if segment.role is not Role.VALUE or segment.kind or len(run.text) > 25 or index + 1 == len(runs):
            return False
        following = runs[index + 1]
        if following.text[0] in ":：" and self._texts[run.text] * 2 > self._size and run.link is None:
            return True
        if run.attribute or run.link or run.header or self._texts[run.text] * 2 <= self._size:
            return False
        if self._lexicon.lookup(run.text) is not NO_MEANING or any(map(str.isdigit, run.text)):
            return False
        if run.context.flags & TERM:
            return run.node.tag != "label" and not following.context.flags & TERM
        pair = run.node.parent
        return (
            self._size > 2
            and self._texts[run.text] * 5 >= self._size * 4
            and self._texts[following.text] * 2 < self._size
            and pair is not None
            and (pair.first, pair.last) == (run.node.first, following.node.last)
            and pair.last - pair.first == 2
            and not run.context.flags & CONTROL
            and (run.node.tag in ("td", "b", "strong") or "label" in run.context.names)
        )

    def _resolve(self, word: Segment, run: Run, last: Piece | None, following: Sequence[Run]) -> Segment:
        """A known word in an element of its own: the unit or role of what came before, or a label of what follows."""
        meaning = word.hits[0][2]
        colon = bool(following) and following[0].text[0] in ":："
        if last is not None and last.mark is None and not colon and not run.context.flags & TERM:
            types = TYPES_OF[last.kind] if last.kind else {ValueType.PERSON}
            units = meaning.after + (meaning.label if last.kind is Kind.NUMBER and last.label is None else ())
            if concepts := tuple(concept for concept in units if concept.type in types):
                return word._replace(role=Role.MARK, concepts=concepts)
        concepts = meaning.label + meaning.before
        if colon or (concepts and following and (following[0].line == run.line or not run.context.flags & (LINK | CONTROL))):
            return word._replace(role=Role.LABEL, concepts=concepts, colon=colon or bool(run.context.flags & TERM))
        return word

    def _continue(self, piece: Piece, previous: Piece) -> None:
        if previous.kind is not None or previous.run.attribute != piece.run.attribute:
            return
        one, other = previous.run, piece.run
        joint = piece.joint.strip(" ,")
        listed = joint in _LIST_JOINTS or Phrase.AND in self._lexicon.lookup(joint).phrases
        if one is other:
            piece.continues = listed or joint.startswith("mark")
        elif one.line == other.line and piece.joint:
            piece.continues = listed or joint.startswith("mark")
        else:
            piece.continues = one.column == other.column and one.node is not other.node and (listed or joint.startswith("mark"))
        if piece.continues and not piece.scope and not previous.mark and (one.line == other.line or other.link):
            piece.scope = previous.label.concepts if previous.label else previous.scope

    def _add_whole(self, pieces: list[Piece], first: int, run: Run) -> None:
        """A text that was cut may yet be one description or one address."""
        parts = pieces[first:]
        if any(part.label is not None and part.label.colon and part.label.exact for part in parts[1:]):
            return
        start = parts[0].segment.start if parts[0].label else 0
        whole = Piece(run, self._cutter.whole(run.text[start:])._replace(start=start, end=len(run.text)))
        whole.label, whole.scope, whole.overlaps = parts[0].label, parts[0].scope, parts
        whole.joint = "whole"
        for part in parts:
            part.overlaps = (whole,)
        pieces.insert(first, whole)


def _neighbour(pieces: Sequence[Piece], run: Run) -> Piece | None:
    """A number on the line above, with which a word shares a small box."""
    if pieces and pieces[-1].kind in _NUMERIC and (box := run.node.parent) is not None:
        above = pieces[-1].run.node
        if box.first == above.first and box.last == run.node.last:
            return pieces[-1]
    return None


def _mark(piece: Piece, mark: Segment, run: Run) -> None:
    if piece.kind is None or not any(concept.type is ValueType.PERSON for concept in mark.concepts):
        piece.mark = piece.mark or mark
        if any(concept.type is ValueType.QUANTITY for concept in mark.concepts):
            same = piece.run is run
            piece.text = run.text[piece.segment.start : mark.end] if same else f"{piece.text}{' ' * run.spaced}{mark.text}"


def _linked(pieces: list[Piece]) -> list[Piece]:
    previous: Piece | None = None
    count = 0
    for piece in pieces:
        piece.previous, piece.index = previous, count
        if piece.joint == "whole":
            continue
        if previous is not None:
            previous.following = piece
        previous = piece
        count += piece.run.attribute is None
    # "A, B 译": a role word with no brackets closes the whole list before it.
    for piece in reversed(pieces):
        before = piece.previous
        if piece.continues and piece.mark and before and not before.mark and not before.label:
            if is_unspaced(piece.mark.text) and piece.joint not in ("/", "／") and before.run.column == piece.run.column:
                before.mark = piece.mark
    return pieces
