#!/bin/sh
# Creates or upgrades Temporal's two databases. It runs at every start.
set -eu

prepare() {
  tool="temporal-sql-tool --plugin postgres12 --ep postgres -p 5432 -u varloom --db $1"
  schema="/etc/temporal/schema/postgresql/v12/$2/versioned"
  # Setting up a schema resets its version, so that is done only where an update finds none.
  $tool update-schema -d "$schema" && return
  $tool create
  $tool setup-schema -v 0.0
  $tool update-schema -d "$schema"
}

prepare temporal temporal
prepare temporal_visibility visibility
