"""The views, checks and glossary, shipped as `pipeline.sql`."""
