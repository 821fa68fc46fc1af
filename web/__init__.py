"""What pages and the API share: moves made into forms and operations, paging, problems and middleware."""
