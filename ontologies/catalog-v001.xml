<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<catalog prefer="public" xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">
    <uri name="urn:deepweb-annotator:vocabulary" uri="vocabulary.ttl"/>
    <uri name="urn:deepweb-annotator:names" uri="names.ttl"/>
    <uri name="urn:deepweb-annotator:common" uri="common.ttl"/>
    <uri name="urn:deepweb-annotator:book" uri="book.ttl"/>
    <uri name="urn:deepweb-annotator:product" uri="product.ttl"/>
    <uri name="urn:deepweb-annotator:paper" uri="paper.ttl"/>
    <uri name="urn:deepweb-annotator:job" uri="job.ttl"/>
    <uri name="urn:deepweb-annotator:movie" uri="movie.ttl"/>
    <uri name="urn:deepweb-annotator:property" uri="property.ttl"/>
    <uri name="urn:deepweb-annotator:web" uri="web.ttl"/>
    <uri name="urn:deepweb-annotator:camera" uri="camera.ttl"/>
</catalog>
