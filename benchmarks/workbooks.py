"""Workbooks written by hand, to hold what no spreadsheet would save."""

import io
import zipfile

LONG_STRING = f"<sst><si><t>{'a' * 1_000_000}</t></si></sst>"


def workbook(cells: str, strings: str = "", sheets: int = 1) -> bytes:
    names = "".join(f'<sheet name="{number}" sheetId="{number}" r:id="a"/>' for number in range(1, sheets + 1))
    schema = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = '<Relationships><Relationship Id="a" Type="{}/{}" Target="{}"/></Relationships>'.format
    parts = {
        "_rels/.rels": link(schema, "officeDocument", "xl/workbook.xml"),
        "xl/workbook.xml": f'<workbook xmlns:r="{schema}"><sheets>{names}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": link(schema, "worksheet", "worksheets/sheet1.xml"),
        "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{cells}</sheetData></worksheet>",
        "xl/sharedStrings.xml": strings or "<sst/>",
    }
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml)
    return out.getvalue()
