"""Report templates and worked reports."""
