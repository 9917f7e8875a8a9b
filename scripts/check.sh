#!/bin/sh
# Static checks. Building has already type-checked each package's source.
set -eux
biome ci --colors=off --error-on-warnings .
tsc -p examples
node scripts/check-docs.mjs
node scripts/write-matrix.mjs --check
node scripts/reference/write.mjs --check
knip
