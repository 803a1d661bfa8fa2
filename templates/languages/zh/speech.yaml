# Simplified Chinese, model-translated: no native speaker has checked it.
empty: 空公式
short fraction: "{bottom} 分之 {top}"
fraction: 分数，分子 {top}，分母 {bottom}，分数结束，
choose: "{top} 选 {bottom}"
short square root: 根号 {body}
square root: 根号 {body}，根号结束，
root: "{index} 次根号 {body}，根号结束，"
crossed out: "{body}，已划去，"
table: "{rows} 行 {columns} 列的表：{body} 表结束"
row: 第 {number} 行：{cells}；
next line: "，下一行，"
sub: "{base} 下标 {script}"
long sub: "{base} 下标 {script}，下标结束，"
power: "{base} 的 {script} 次方"
long power: "{base} 的 {script} 次方，指数结束，"
index: "{base} 上标 {script}"
from to: "{base}，从 {lower} 到 {upper}，"
over: 对 {lower} {base}
up to: "{base}，直到 {upper}，"
below: "{base}，下方为 {label}，"
above: "{base}，上方为 {label}，"
labelled: "{base}，标注为 {label}，"
power 2: "{base} 的平方"
power 3: "{base} 的立方"
power −1: "{base} 的负 1 次方"
power T: "{base} 上标 T"
power ⊤: "{base} 的转置"
power ⊺: "{base} 的转置"
power 𝖳: "{base} 的转置"
power ′: "{base} 撇"
power ″: "{base} 两撇"
power ‴: "{base} 三撇"
power ∗: "{base} 星"
power ⋆: "{base} 星"
power ∘: "{base} 度"
power †: "{base} 剑标"
power +: "{base} 正"
power −: "{base} 负"
overline: "{base} 拔"
underline: "{base} 下划线"
"accent \u0302": "{base} 帽"
"accent \u0303": "{base} 波浪"
"accent \u0304": "{base} 拔"
"accent \u0307": "{base} 点"
"accent \u0308": "{base} 两点"
"accent \u20db": "{base} 三点"
"accent \u030c": "{base} 倒帽"
"accent \u0306": "{base} 短音符"
"accent \u0301": "{base} 尖音符"
"accent \u0300": "{base} 重音符"
"accent \u030a": "{base} 圈"
"accent \u20d7": 向量 {base}
"accent \u20d6": "{base} 左箭头"
bold: 粗体 {letter}
script: 花体 {letter}
double-struck: 空心 {letter}
fraktur: 哥特体 {letter}
"+": 加
−: 减
±: 正负
∓: 负正
×: 乘
⋅: 点乘
·: 点乘
∗: 星号
÷: 除以
"/": 除以
∘: 复合
⊙: 逐元素乘
⊗: 张量积
⊕: 圈加
∪: 并
∩: 交
∖: 差
∧: 且
∨: 或
¬: 非
"!": 的阶乘
"%": 百分号
∑: 求和
∏: 求积
∫: 积分
∬: 二重积分
∮: 环路积分
⋃: 求并集
⋂: 求交集
∂: 偏
∇: 梯度算子
∀: 对任意
∃: 存在
"=": 等于
≠: 不等于
≈: 约等于
≡: 等价于
≔: 定义为
≜: 定义为
"<": 小于
">": 大于
≤: 小于等于
≥: 大于等于
⩽: 小于等于
⩾: 大于等于
≪: 远小于
≫: 远大于
≻: 后于
⪰: 后于或等于
∝: 正比于
∼: 服从
∈: 属于
∉: 不属于
⊂: 包含于
⊆: 包含于或等于
∣: 给定
⟂: 垂直于
←: 更新为
→: 趋于
⟶: 趋于
↦: 映射到
⇒: 推出
⟹: 推出
⇔: 当且仅当
⟺: 当且仅当
"(": 左括号
")": 右括号
"[": 左方括号
"]": 右方括号
"{": 左花括号
"}": 右花括号
⟨: 左尖括号
⟩: 右尖括号
⌊: 向下取整开始
⌋: 向下取整结束
⌈: 向上取整开始
⌉: 向上取整结束
"|": 竖线
‖: 双竖线
∥: 双竖线
":": 冒号
…: 等等
⋯: 等等
⋮: 等等
⋱: 等等
′: 撇
∞: 无穷大
∅: 空集
⊤: 转置
ℓ: l
ln: 自然对数
lim: 求极限
det: 行列式
α: 阿尔法
β: 贝塔
γ: 伽马
δ: 德尔塔
ε: 艾普西隆
ϵ: 艾普西隆
ζ: 泽塔
η: 伊塔
θ: 西塔
ϑ: 西塔
ι: 约塔
κ: 卡帕
λ: 拉姆达
μ: 缪
ν: 纽
ξ: 克西
π: 派
ρ: 柔
σ: 西格玛
τ: 陶
υ: 宇普西隆
φ: 斐
ϕ: 斐
χ: 卡伊
ψ: 普西
ω: 欧米伽
Γ: 大写伽马
Δ: 大写德尔塔
Θ: 大写西塔
Λ: 大写拉姆达
Ξ: 大写克西
Π: 大写派
Σ: 大写西格玛
Φ: 大写斐
Ψ: 大写普西
Ω: 大写欧米伽
