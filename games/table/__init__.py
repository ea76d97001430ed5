"""What the table shows, worked out for the templates in templates/table/."""
