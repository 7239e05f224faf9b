"""A new domain's ontology, from the search forms of its sites."""

from annotator.building.doubts import form_sightings
from annotator.building.drafting import Draft, draft_ontology
from annotator.building.surveys import Survey, survey_page
from annotator.building.turtle import to_turtle

__all__ = ["Draft", "Survey", "draft_ontology", "form_sightings", "survey_page", "to_turtle"]
