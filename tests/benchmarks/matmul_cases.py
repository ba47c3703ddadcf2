"""The float32 products that MatMul's CPU kernel is held to. The list was fixed before any run."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Product:
    use: str
    m: int
    n: int
    k: int
    batch: int = 1
    trans_b: bool = False

    def flags(self) -> list[str]:
        sizes = [f"--m={self.m}", f"--n={self.n}", f"--k={self.k}", f"--batch={self.batch}"]
        return [*sizes, "--trans-b"] if self.trans_b else sizes

    def name(self) -> str:
        batch = f"{self.batch} of " if self.batch > 1 else ""
        return f"{self.use} | {batch}{self.m} × {self.n} × {self.k}{', Bᵀ' if self.trans_b else ''}"

    def shape(self, rows: int, columns: int) -> tuple[int, ...]:
        return (self.batch, rows, columns) if self.batch > 1 else (rows, columns)

    def flops(self) -> int:
        return 2 * self.batch * self.m * self.n * self.k


PRODUCTS = [
    Product("BERT, projection", 128, 768, 768),
    Product("BERT, feed-forward up", 512, 3072, 768),
    Product("BERT, feed-forward down", 512, 768, 3072, trans_b=True),
    Product("BERT, scores", 128, 128, 64, 12, trans_b=True),
    Product("BERT, context", 128, 64, 128, 12),
    Product("ViT, QKV", 197, 2304, 768),
    Product("ViT, feed-forward down", 197, 768, 3072, trans_b=True),
    Product("ViT, scores", 197, 197, 64, 12, trans_b=True),
    Product("ViT, context", 197, 64, 197, 12),
    Product("Llama 1B, prefill", 512, 2048, 2048, trans_b=True),
    Product("Llama 1B, prefill, up", 77, 8192, 2048),
    Product("Llama 1B, decoding", 1, 2048, 2048, trans_b=True),
    Product("Llama 1B, decoding, up", 1, 8192, 2048),
    Product("Llama 1B, decoding 8, down", 8, 2048, 8192, trans_b=True),
    Product("Llama 1B, decoding, scores", 4, 1001, 64, 8, trans_b=True),
]
