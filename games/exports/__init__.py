"""What can be taken away or checked: records, personal data, and the dice."""
