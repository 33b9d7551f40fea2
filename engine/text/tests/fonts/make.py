#!/usr/bin/env python3
"""Makes the fonts in this folder, whose glyphs are rectangles with round numbers for sizes.

It needs fontTools and Pillow. An em is 1,000 units, and a glyph is 500 wide unless it says otherwise.
"""

import io
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables import sbixGlyph, sbixStrike
from fontTools.ttLib.tables.otTables import PaintFormat
from fontTools.ttLib.tables.TupleVariation import TupleVariation
from PIL import Image

LETTER = (500, (100, 0, 400, 500))
SPACE = (250, None)
SQUARE = (1000, (0, 0, 1000, 1000))


def outline(box):
    pen = TTGlyphPen(None)
    if box:
        left, bottom, right, top = box
        pen.moveTo((left, bottom))
        for corner in [(left, top), (right, top), (right, bottom)]:
            pen.lineTo(corner)
        pen.closePath()
    return pen.glyph()


def font(family, glyphs, characters):
    """`glyphs` gives each glyph's advance and rectangle, and `characters` each character's glyph."""
    glyphs = {".notdef": LETTER, "space": SPACE, **glyphs}
    builder = FontBuilder(1000)
    builder.updateHead(created=0, modified=0)
    builder.font.recalcTimestamp = False
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(key): name for key, name in {" ": "space", **characters}.items()})
    builder.setupGlyf({name: outline(box) for name, (_, box) in glyphs.items()})
    builder.setupHorizontalMetrics({name: (width, box[0] if box else 0) for name, (width, box) in glyphs.items()})
    builder.setupHorizontalHeader(ascent=1000, descent=0)
    builder.setupNameTable({"familyName": family, "styleName": "Regular", "psName": family})
    builder.setupOS2(usWeightClass=400, sTypoAscender=1000, sTypoDescender=0)
    builder.setupPost(keepGlyphNames=False)
    return builder


def scripts():
    """Latin with an accent and a ligature, Arabic that joins, Hebrew with a point, Thai and Chinese."""
    names = {letter: letter for letter in "cefioq"}
    names |= {"\u0303": "tilde", "\u0628": "beh", "\u05d0": "alef", "\u05b8": "qamats"}
    glyphs = {name: LETTER for name in [*names.values(), "beh.init", "beh.medi", "beh.fina", "other"]}
    glyphs |= {"f_f_i": (1200, LETTER[1]), "tilde": (0, (-100, 0, 100, 50)), "qamats": (0, (-100, 0, 100, 50))}
    builder = font("Scripts", glyphs, names | {letter: "other" for letter in "กาเ中"})
    builder.addOpenTypeFeatures("""
        languagesystem DFLT dflt; languagesystem latn dflt; languagesystem arab dflt; languagesystem hebr dflt;
        markClass [tilde qamats] <anchor 0 0> @MARKS;
        feature mark { pos base [q alef] <anchor 250 600> mark @MARKS; } mark;
        feature liga { sub f f i by f_f_i; } liga;
        feature init { sub beh by beh.init; } init;
        feature medi { sub beh by beh.medi; } medi;
        feature fina { sub beh by beh.fina; } fina;
    """)
    return builder


def variable():
    """An `i` that is 300 units wider at weight 900 than at 400, in its ink and in its advance."""
    builder = font("Variable", {"i": LETTER}, {"i": "i"})
    builder.setupFvar([("wght", 100, 400, 900, "Weight")], [])
    still, wider = (0, 0), (300, 0)
    deltas = [still, still, wider, wider, still, wider, still, still]
    builder.setupGvar({"i": [TupleVariation({"wght": (0, 1, 1)}, deltas)]})
    return builder


def layered():
    """Emoji that each fill an em, in both versions of COLR, and a plain `i`."""
    emoji = {"🟥": "halves", "🌈": "linear", "🎯": "radial", "🌓": "masked", "🍥": "swept"}
    glyphs = {name: (1000, None) for name in emoji.values()}
    glyphs |= {"i": LETTER, "square": SQUARE, "right": (1000, (500, 0, 1000, 1000))}
    builder = font("Layered", glyphs, emoji | {"i": "i"})
    builder.setupCPAL([[(1, 0, 0, 1), (0, 0, 1, 1)]])
    stops = {"ColorStop": [(0, 0), (1, 1)]}
    linear = dict(Format=PaintFormat.PaintLinearGradient, ColorLine=stops, x0=0, y0=0, x1=1000, y1=0, x2=0, y2=1000)
    radial = dict(Format=PaintFormat.PaintRadialGradient, ColorLine=stops, x0=500, y0=500, r0=0, x1=500, y1=500, r1=500)

    swept = dict(Format=PaintFormat.PaintSweepGradient, ColorLine=stops, centerX=500, centerY=500, startAngle=0, endAngle=180)

    def shape(name, paint):
        return dict(Format=PaintFormat.PaintGlyph, Glyph=name, Paint=paint)

    def solid(index):
        return dict(Format=PaintFormat.PaintSolid, PaletteIndex=index, Alpha=1)

    left_half = dict(Format=PaintFormat.PaintTranslate, dx=-500, dy=0, Paint=shape("right", solid(0)))
    masked = dict(Format=PaintFormat.PaintComposite, CompositeMode="src_in", SourcePaint=shape("square", solid(1)), BackdropPaint=left_half)
    builder.setupCOLR({"halves": [("square", 0), ("right", 1)], "linear": shape("square", linear), "radial": shape("square", radial), "masked": masked, "swept": shape("square", swept)})
    return builder


def bitmap():
    """One emoji as a PNG that fills an em. Its top half is green, and its bottom half is yellow."""
    builder = font("Bitmap", {"picture": (1000, None)}, {"🟩": "picture"})
    image, png = Image.new("RGBA", (32, 32), (255, 255, 0, 255)), io.BytesIO()
    image.paste((0, 255, 0, 255), (0, 0, 32, 16))
    image.save(png, "PNG")
    strike = sbixStrike.Strike(ppem=32)
    strike.glyphs["picture"] = sbixGlyph.Glyph(glyphName="picture", graphicType="png ", imageData=png.getvalue())
    builder.font["sbix"] = newTable("sbix")
    builder.font["sbix"].strikes[32] = strike
    return builder


for make in [scripts, variable, layered, bitmap]:
    make().save(Path(__file__).with_name(f"{make.__name__}.ttf"))
