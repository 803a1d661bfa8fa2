# Simplified Chinese, model-translated: no native speaker has checked it.
a majority class: 多数类
accuracy: 准确率
action: 动作
actual: 实际
actual share: 实际占比
actually: 实际
actually in it: 实际数
after: 划分后
and: 和
as a decimal: 小数
baseline: 基线
batch normalisation: 批归一化
best: 最优
best action: 最优动作
bias: 偏差
both: 两者
candidate: 候选项集
candidates: 候选项集
centroid: 质心
channel: 通道
chosen: 选中
class: 类别
closed: 闭项集
cluster: 簇
clusters: 簇
col: 列
column: 列
combinations: 组合数
commonest frequent superset: 最常见的频繁超集
component: 成分
confidence: 置信度
connections: 连接数
constraint: 约束
convolution: 卷积
correct: 正确
correct predictions: 预测正确数
count: 计数
counts in each branch: 各分支的计数
cumsum: 累加
cumulative: 累计
dense: 全连接
density: 密度
dot: 内积
down: 下
eigenvalue: 特征值
eigenvalues: 特征值
entropy: 熵
entry: 元素
episode: 回合
epoch: 轮次
equation: 方程
example: 样本
examples: 样本
examples in it: 所含样本
exit: 退出
factors, in that order: 各因子（按此顺序）
false positives: 假正例
feature: 特征
free parameters: 自由参数
frequent: 频繁
from: 从
gain: 增益
gainratio: 增益率
gradient: 梯度
greedy action: 贪心动作
height: 高度
if: 若
initial value: 初始值
inputs: 输入数
inside the margin: 间隔内
irreducible error: 不可约误差
is infrequent: 非频繁
item: 项
items: 项
itemset: 项集
iteration: 迭代
joined from: 连接自
joint: 联合概率
label: 标签
largest: 最大值
layer: 层
left: 左
left after pruning: 剪枝后剩余
len: 长度
length: 长度
lift: 提升度
likelihood of: 似然
macro: 宏
macro average: 宏平均
margin: 间隔
maximal: 极大项集
mean: 均值
median: 中位数
merge: 合并
micro average: 微平均
misclassified: 误分类
misclassified examples: 误分类样本
mistake: 错误
moved: 已变更
multiplier: 乘数
nearest other cluster: 最近的其他簇
negatives: 负例数
neighbour: 近邻
neighbours: 近邻
new value: 新值
"no": 否
node: 结点
none: 无
note: 备注
of: "/"
on an edge: 间隔边界上
otherwise: 否则
out: 输出
output: 输出
outside the margin: 间隔外
pairs: 样本对
parameters: 参数量
place: 排名
pooling: 池化
position: 位置
positives: 正例数
precision: 精确率
predicted: 预测
predicted share: 预测占比
predicted to be: 预测数
prediction: 预测值
probability: 概率
product: 乘积
pruned: 剪枝
purity: 纯度
recall: 召回率
reward: 奖励
right: 右
right side: 右端
round: 轮
round(): 四舍五入
row: 行
rule: 公式
shape: 形状
share of the variance: 方差占比
sign(): sgn
size: 大小
size of the new cluster: 新簇的大小
sort: 排序
split: 划分
splitinfo: 分裂信息
squared distances: 距离平方
start: 初始
state: 状态
step: 步骤
step(): 阶跃
stump: 决策树桩
sum: 求和
sum of: 求和
support: 支持度
symbol: 符号
target: 目标值
their distances: 其距离
their targets: 其目标值
threshold: 阈值
tie: 平局
ties: 平局数
to: 到
total: 合计
training error of the vote so far: 当前训练误差
true positives: 真正例
unit: 单元
units: 单元数
up: 上
update: 更新
values: 取值
variable: 变量
variance: 方差
variance explained: 方差贡献率
votes for: 得票
weak learner: 弱学习器
weight: 权重
weighted: 加权
weighted average: 加权平均
weighted mean of: 加权平均
weighted sum: 加权和
weights: 权重
where: 其中
wins: 正序对数
with: 计数为
with the numbers: 代入
working: 计算
wrong voters: 错误票数
"yes": 是
