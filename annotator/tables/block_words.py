"""The words by which pages of any domain announce specifications, or something else."""

import re


def _any_of(words: str) -> re.Pattern[str]:
    """Matches in lower-case text. A dot stands for the space inside a phrase."""
    return re.compile("|".join(words.split()))


SPECIFICATION_HEADING = _any_of(r"""
    \bspecs?\b spe[cz][iy]fi[ck]a specifiche techni(?:cal|sche|que|czne|cké)(?!.(?:supp|help|serv))
    t[eé]cnic[ao] tecnic[ahi] teknisk teknik
    d[eé]tail detalles detalhes dettagli detaljer c[h]?ara[ck]?t+er[ií]sti caractéristiques eigenschaften merkmale
    produktdaten datenblatt data.?sheet kenmerken egenskaper parametr özellik attributes properties key.facts
    (?:product|additional|more|item).info produktinfo about.this.(?:item|edition) характеристик параметры
    规格 規格 参数 參數 基本信息 仕様 スペック 詳細 사양 제원 مواصفات
""")
ASIDE_HEADING = _any_of(r"""
    reviews\b ratings comments bewertungen rezensionen kommentare \bavis\b opini[oó] recensi reseñas avaliações
    beoordelingen отзыв 评论 评价 レビュー 리뷰 related similar also.(?:bought|like|viewed) recently recommend
    ähnlich kauften.auch similaires relacionad correlati похожие 相关 推荐 関連 おすすめ filter filtr refine narrow
    фильтр 筛选 絞り込 opening.hours öffnungszeiten horaires horario contact.us kontakt\b cookie newsletter \bfaq\b
    ^(?:shipping|delivery|returns|versand|lieferung|livraison|envío|payment)(?:$|.(?:and|&|und|et|y|opt|cost|rate|meth))
    \bbasket\b \bcart\b warenkorb
""")
COMPARISON = _any_of(r"compar vergleich vergelijk confront porówn jämför сравн 比较 比較 对比 비교 \bvs\b versus")
NO_SUBJECT = _any_of(r"""
    ^(?:min|max|typ|minimum|maximum|typical|units?|values?|notes?|total|metric|imperial|before|after|description)\b
    ^\D{0,10}(?:19|20)\d\d\W*$
""")
# Things of every kind have these, so they vouch for a block as an ontology's labels do.
COMMON_LABEL = _any_of(r"""
    brand make manufacturer model colou?r materials? weight dimensions width height length depth capacity origin
    marke hersteller modell farbe gewicht maße abmessungen breite höhe marque modèle couleur matière poids largeur
    marca modelo modello colore cor materiale peso dimensiones dimensões dimensioni merk kleur materiaal afmetingen
    producent kolor waga бренд производитель модель цвет материал вес 品牌 型号 颜色 材质 重量 尺寸 产地 ブランド
    メーカー 型番 素材 브랜드 제조사 색상 소재 무게
""")
YES_OR_NO = _any_of(r"yes no ja nein nee oui non s[ií]m? sì não tak nie да нет 是 否 有 无 あり なし true false")
COLUMN_TITLE = _any_of(r"value wert valeur valor waarde wartość значение detail description spec 值 値 内容")

SPECIFICATION_NAME = _any_of(r"spec(?!ial|t) attribut characteristic propert(?:ies) param techn datasheet infobox")
ASIDE_NAME = _any_of(r"""
    (?<![a-z])(?:reviews|review-(?:item|card|list)|comments?|related|similar|recommend[a-z]*|upsell|cross-?sell|carousel|filters?|facets?)(?![a-z])
    (?<![a-z])(?:footer|menu|navbar|breadcrumbs?|cookies?|newsletter|(?:mini)?cart|basket|faq)(?![a-z])
""")
LABEL_NAME = _any_of(
    r"label (?<![a-z])(?:key|term|lbl)(?![a-z]) (?:attr|spec|prop|param|feature)[a-z_-]*(?:name|title)"
)
VALUE_NAME = _any_of(r"value (?<![a-z])val(?![a-z])")
