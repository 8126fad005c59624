"""The peer: an exact profile in Polars. Usage: python peer_polars.py FILE

Install: micromamba create -y -p DIR -c conda-forge python=3.11 polars qsv
The other peer, on CSV: qsv index FILE, then qsv stats --everything --infer-dates --force --cache-threshold 0 FILE
"""
import sys

import polars as pl

path = sys.argv[1]
readers = {"parquet": pl.read_parquet, "parts": pl.read_parquet, "jsonl": pl.read_ndjson, "arrow": pl.read_ipc}
reader = readers.get(path.rsplit(".", 1)[-1])
text = f"{path}/*.csv" if path.endswith(".texts") else path
table = reader(path) if reader else pl.read_csv(text, try_parse_dates=True)

measures = []
for name, dtype in table.schema.items():
    column = pl.col(name)
    measures += [column.null_count(), column.n_unique(), column.min(), column.max()]
    if dtype == pl.String or dtype.is_numeric():
        value = column.str.len_chars() if dtype == pl.String else column
        measures += [value.mean(), value.std()]
        measures += [value.quantile(q, "linear") for q in (0.05, 0.25, 0.5, 0.75, 0.95)]

summary = table.lazy().select(m.alias(str(i)) for i, m in enumerate(measures)).collect()
top = pl.collect_all([table.lazy().group_by(name).len().top_k(10, by="len") for name in table.columns])
print(table.height, summary.width, len(top), table.is_duplicated().sum())
