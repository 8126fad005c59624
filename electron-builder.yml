appId: app.assay.desktop
productName: Assay
directories:
  buildResources: assets
  output: release

# Everything is bundled but DuckDB's native module, which comes prebuilt.
files:
  - dist/{shell,preload,engine,renderer,examples}/**
  - LICENSE
  - "!node_modules/**/*"
  - node_modules/@duckdb/node-bindings*/**
  - node_modules/detect-libc/**
npmRebuild: false
asarUnpack:
  - "**/@duckdb/node-bindings-*/**"
  - dist/examples/**
electronLanguages: [en-US, en]

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  grantFileProtocolExtraPrivileges: false
  onlyLoadAppFromAsar: true
  resetAdHocDarwinSignature: true

fileAssociations:
  - { ext: csv, name: CSV table, mimeType: text/csv, role: Viewer, rank: Alternate }
  - { ext: tsv, name: TSV table, mimeType: text/tab-separated-values, role: Viewer, rank: Alternate }
  - {
      ext: parquet,
      name: Parquet table,
      mimeType: application/vnd.apache.parquet,
      role: Viewer,
      rank: Alternate,
    }

linux:
  target: [AppImage]
  category: Office
mac:
  target: [dmg]
  category: public.app-category.productivity
win:
  target: [nsis]
publish: null
