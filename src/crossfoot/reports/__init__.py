"""A result in the forms that people and programs read: terminal, JSON, HTML, PDF, Word and workbook."""
