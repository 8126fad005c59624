import accessors from "@duckdb/node-api/lib/vectors/dataAccessors.js";

// The client's decoder takes a U+FEFF that starts a value for a byte order mark and drops it, and has no option for that.
Object.assign(accessors, { textDecoder: new TextDecoder("utf-8", { ignoreBOM: true }) });
