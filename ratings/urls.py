from django.urls import path

from ratings import views

urlpatterns = [path("ratings/", views.rating_list, name="ratings")]
