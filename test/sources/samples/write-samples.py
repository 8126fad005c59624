"""Writes the files beside it, which hold what no JavaScript writer makes. Needs pyarrow and polars."""

from decimal import Decimal

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq


def arrow(name, column):
    table = pa.table({"v": column})
    with pa.ipc.new_file(name, table.schema) as writer:
        writer.write(table)


def parquet(name, column, **options):
    pq.write_table(pa.table({"v": column}), name, **options)


pl.DataFrame({"v": [1, 2, 3]}).write_ipc("lz4-checksums.arrow", compression="lz4")
pl.DataFrame({"v": pl.Series([1], dtype=pl.Int128)}).write_ipc("int128.arrow")
arrow("list-view.arrow", pa.array([[1]], pa.list_view(pa.int8())))
arrow("run-end.arrow", pa.RunEndEncodedArray.from_arrays([3], ["a"]))

wide = pa.decimal256(76, 20)
digits = [Decimal("1" + "0" * 48 + "1"), Decimal("-0.00000000000000000001"), None, Decimal("12.5"), Decimal(0)]
for codec in ["snappy", "gzip", "zstd", "lz4", "brotli"]:
    columns = {
        "n": range(5),
        "v": pa.array(digits, wide),
        "s": pa.array([{"v": value} for value in digits], pa.struct({"v": wide})),
    }
    pq.write_table(pa.table(columns), f"wide-{codec}.parquet", compression=codec, row_group_size=3, write_statistics=False)
parquet("wide-list.parquet", pa.array([digits], pa.list_(wide)))

int96 = {"use_deprecated_int96_timestamps": True}
parquet("int96-fine.parquet", pa.array([1, 2, None], pa.timestamp("ns")), **int96)
last_day = pa.array([253_402_214_400], pa.timestamp("s"))
parquet("int96-far.parquet", last_day, **int96)
pq.write_table(pa.table({"v": last_day, "w": pa.array([1], pa.timestamp("ns"))}), "int96-both.parquet", **int96)

parquet("seconds.parquet", pa.array([2], pa.duration("s")))
parquet("milliseconds.parquet", pa.array([1500], pa.duration("ms")))
parquet("page-checksums.parquet", ["first", "second"], write_page_checksum=True, compression="none", write_statistics=False, row_group_size=1)
parquet("split-bytes.parquet", pa.array([b"ab"], pa.binary(2)), use_dictionary=False, use_byte_stream_split=True)
