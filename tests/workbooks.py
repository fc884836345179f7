"""Workbooks for tests."""

import io

from openpyxl import Workbook


def xlsx(**sheets):
    """Each sheet is given as lines of cells with commas between."""
    workbook, out = Workbook(), io.BytesIO()
    workbook.remove(workbook.active)
    for name, text in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in text.splitlines():
            sheet.append(row.split(","))
    workbook.save(out)
    return out.getvalue()
