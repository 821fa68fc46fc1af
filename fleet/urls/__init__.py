from fleet.urls import catalog, founding, sheet, succession

urlpatterns = [*catalog.urlpatterns, *founding.urlpatterns, *sheet.urlpatterns, *succession.urlpatterns]
