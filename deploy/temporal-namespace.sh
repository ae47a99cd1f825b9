#!/bin/sh
# Creates the namespace, which the Temporal server does not do by itself. It runs at every start.
for _ in $(seq 30); do
  temporal operator namespace describe -n default >/dev/null 2>&1 && exit 0
  temporal operator namespace create -n default --retention 7d || sleep 2
done
exit 1
