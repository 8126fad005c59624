"""Writes the workbook samples. Needs openpyxl, xlwt, odfpy and LibreOffice."""
import datetime as dt
import os
import subprocess

import openpyxl
import xlwt
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from openpyxl.utils.datetime import CALENDAR_MAC_1904

book = openpyxl.Workbook()
book.epoch = CALENDAR_MAC_1904
orders = book.active
orders.title = "Orders"
for row in [
    ["Orders of March"],
    [],
    ["name", "amount", "day", "at", "clock", "elapsed", "zip", "paid", "twice"],
    ["Казань  & <b>", 1.1, dt.date(2024, 2, 29), dt.datetime(2024, 3, 1, 8, 30, 15, 250000),
     dt.time(8, 30, 0, 500000), 1.5, 5011234, True, "=B4*2"],
    ["two\nlines", -2, dt.date(1999, 12, 31), dt.datetime(2024, 3, 2), dt.time(0), -0.25, 123456789, False, "=1/0"],
    [" 東京 😀", 0.125, dt.date(2024, 3, 1), dt.datetime(2024, 3, 3, 23, 59, 59),
     dt.time(23, 59, 59), 0.5, 5011234, True, "=B6*0"],
]:
    orders.append(row)
FORMATS = ["0.0%", "yyyy-mm-dd", "yyyy-mm-dd hh:mm:ss.000", "hh:mm:ss.000", "[h]:mm", "00000\\-0000;@"]
for row in (4, 5, 6):
    for column, pattern in zip("BCDEFG", FORMATS):
        orders[f"{column}{row}"].number_format = pattern
orders["A4"].comment = openpyxl.comments.Comment("a remark", "")
shops = book.create_sheet("Shops")
for row in [["Shop", "Sales"], [None, "Q1", "Q2"], ["a", 1, 1], ["a", 1, 1], ["b", 3, 4]]:
    shops.append(row)
shops.merge_cells("A1:A2")
shops.merge_cells("B1:C1")
lookup = book.create_sheet("Lookup")
lookup.sheet_state = "hidden"
for row in [["key", "value"], ["x", 1], ["y", 2]]:
    lookup.append(row)
book.save("orders.xlsx")
for kind in ("xls", "ods"):
    subprocess.run(["soffice", "--headless", "--convert-to", kind, "orders.xlsx"], check=True)
os.remove("orders.xlsx")

# xlwt cannot calculate. Formats 31 and 32 are the date and time that Asian editions have built in.
book = xlwt.Workbook()
sheet = book.add_sheet("Data")
styles = [xlwt.easyxf(num_format_str=pattern) for pattern in ("date", "time")]
book._Workbook__styles._num_formats.update({"date": 31, "time": 32})
for column, name in enumerate(["n", "twice", "day", "clock"]):
    sheet.write(0, column, name)
for n in (1, 2):
    sheet.write(n, 0, n)
    sheet.write(n, 1, xlwt.Formula(f"A{n + 1}*2"))
    sheet.write(n, 2, 45350 + n, styles[0])
    sheet.write(n, 3, n / 4, styles[1])
book.save("uncalculated.xls")

# odfpy writes a value with no text to show.
book = OpenDocumentSpreadsheet()
table = Table(name="Data")
for cells in [[dict(valuetype="string", stringvalue=name) for name in ("n", "twice")]] + [
    [dict(valuetype="float", value=n), dict(formula=f"of:=[.A{n + 1}]*2")] for n in (1, 2)
]:
    row = TableRow()
    for cell in cells:
        row.addElement(TableCell(**cell))
    table.addElement(row)
book.spreadsheet.addElement(table)
book.save("uncalculated.ods")
