"""A stand-in for INCEpTION, which exports our project as its source code and real exports show."""

import io
import json
from zipfile import ZIP_DEFLATED, ZipFile

from xmi_samples import type_system

from chronocas.engine.formats.inception.project import write_project


def zipped(files):
    with ZipFile(buffer := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


class Project:
    """Our project, and the export that INCEpTION would make of it."""

    def __init__(self, folder, notes, merged=True):
        self.path = folder / "export.zip"
        write_project(notes, self.path, merged)
        with ZipFile(self.path) as archive:
            self.files = {name: archive.read(name).decode() for name in archive.namelist()}
        self.about = json.loads(self.files.pop("exportedproject.json"))
        self.names = [document["name"] for document in self.about["source_documents"]]

    def types(self):
        """The type system that follows from the layers alone."""
        types = {}
        for layer in self.about["layers"]:
            features = {feature["name"]: feature["type"].split(":")[-1] for feature in layer["features"]}
            on_document = layer["type"] == "document-metadata"
            supertype = "uima.cas.AnnotationBase" if on_document else "uima.tcas.Annotation"
            types[layer["name"]] = supertype, features | ({"order": "Integer"} if on_document else {})
        return type_system(types)

    def save(self, name, user="ann", state="FINISHED", edit=str, **fields):
        content = zipped({f"{user}.xmi": edit(self.files[f"source/{name}"]), "TypeSystem.xml": self.types()})
        self.files[f"{'curation' if user == 'CURATION_USER' else 'annotation'}/{name}/{user}.zip"] = content
        if user == "CURATION_USER":
            self.about["source_documents"][self.names.index(name)]["state"] = state
        else:
            self.about["annotation_documents"].append({"name": name, "user": user, "state": state, **fields})
        return self

    def export(self, prefix=""):
        files = self.files | {"exportedproject123.json": json.dumps(self.about)}
        self.path.write_bytes(zipped({prefix + name: content for name, content in files.items()}))
        return self.path
