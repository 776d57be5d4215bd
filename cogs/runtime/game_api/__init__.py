"""The Clash of Clans API: one client for the process, what it can be asked, and how it fails."""
