"""E-mail. A request only records that a message is owed; a job writes and sends it."""
