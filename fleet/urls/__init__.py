from fleet.urls import catalog, corrections, founding, sheet, succession

urlpatterns = [
    *catalog.urlpatterns,
    *corrections.urlpatterns,
    *founding.urlpatterns,
    *sheet.urlpatterns,
    *succession.urlpatterns,
]
