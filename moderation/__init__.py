"""Reports, fair-play flags, the audit log and the admin site."""
