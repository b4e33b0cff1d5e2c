"""Tests of the alerts and dashboards, with the real Prometheus tools. scripts/test runs them."""
