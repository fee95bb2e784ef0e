"""The scalings that a parameter can name."""

from sklearn.base import TransformerMixin
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, StandardScaler


def scaler(name: str) -> TransformerMixin:
    return {"none": FunctionTransformer, "standard": StandardScaler, "minmax": MinMaxScaler}[name]()
